// Package journal writes to a stream that all its users share.
package journal

import (
	"io"
	"os"
	"sync"
)

var (
	Out     io.Writer = os.Stderr
	levelMu sync.Mutex
)

func Quieten() {
	levelMu.Lock()
	defer levelMu.Unlock()
}

func Note(text string) { Out.Write([]byte(text)) }

var file *os.File

func Record(text string) {
	if file == nil {
		os.Create("journal.log")
	}
}
