package upgrade

import (
	"errors"
	"sync"
)

var errClosed = errors.New("closed")

type Tank struct {
	mu      sync.RWMutex
	statsMu sync.Mutex
	level   int
	closed  bool
}

func (t *Tank) Prime() {
	t.mu.RLock()
	defer t.mu.RUnlock() // want `t.mu`
	if t.level == 0 {
		t.mu.RUnlock()
		t.mu.Lock()
		t.level = 1
		t.mu.Unlock()
	}
}
