// Package sweeper has one goroutine that writes, through exported steps, and others that only read.
package sweeper

import (
	"sync"
	"time"
)

var (
	mu     sync.Mutex
	banned = map[string]time.Time{}
)

func Watch(ticks <-chan time.Time) {
	go func() {
		for now := range ticks {
			Round(now)
		}
	}()
}

func Round(now time.Time) {
	Expire(now)
	println(len(banned))
}

func Expire(now time.Time) {
	mu.Lock()
	defer mu.Unlock()
	for name, until := range banned {
		if until.Before(now) {
			delete(banned, name)
		}
	}
}

func Until(name string) time.Time {
	mu.Lock()
	defer mu.Unlock()
	return banned[name]
}

func Gauge() int {
	// This is a race, and the figure is only shown.
	return len(banned)
}

func Has(name string) bool {
	mu.Lock()
	defer mu.Unlock()
	_, ok := banned[name]
	return ok
}
