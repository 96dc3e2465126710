// Package retry has a helper that releases its caller's lock, and calls that caller again later.
package retry

import (
	"sync"
	"time"
)

type Beacon struct {
	mu   sync.Mutex
	busy bool
	sent int
}

func (b *Beacon) postponed() bool {
	if !b.busy {
		return false
	}
	b.mu.Unlock()
	time.AfterFunc(time.Second, func() { b.Flash() })
	return true
}

func (b *Beacon) Flash() {
	b.mu.Lock()
	if b.postponed() {
		return
	}
	b.sent++
	b.mu.Unlock()
}
