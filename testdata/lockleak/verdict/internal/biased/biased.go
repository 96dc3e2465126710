// Package biased has a TryLock that nothing calls yet.
package biased

import "sync"

type Mutex struct {
	mu      sync.Mutex
	readers int
}

func (m *Mutex) TryLock() bool {
	if m.mu.TryLock() {
		if m.readers > 0 {
			m.mu.Unlock()
			return false
		}
		return true
	}
	return false
}
