package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	standaloneFloor = 400 << 20
	// A process of go vet has one package, and needs most of what it allocates until it exits.
	vetFloor = 1 << 30
)

// collectOnlyPast keeps the garbage collector idle while the process has less
// than floor bytes, unless the user has configured it.
func collectOnlyPast(floor int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(floor)
	onceLiveHeapExceeds(uint64(floor)/2, func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	})
}

// onceLiveHeapExceeds calls do after the first collection that leaves more than size bytes.
func onceLiveHeapExceeds(size uint64, do func()) {
	garbage := new(*byte) // An object without pointers could share its block with a live one.
	runtime.AddCleanup(garbage, func(live []metrics.Sample) {
		if metrics.Read(live); live[0].Value.Uint64() > size {
			do()
		} else {
			onceLiveHeapExceeds(size, do)
		}
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
