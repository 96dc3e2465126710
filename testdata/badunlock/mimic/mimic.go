// Package mimic has a lock of its own, which fails in the same way as a mutex.
package mimic

import "sync"

type Turn chan struct{}

func (t Turn) Lock() { t <- struct{}{} }

func (t Turn) Unlock() {
	select {
	case <-t:
	default:
		var unheld sync.Mutex
		unheld.Unlock()
	}
}

type Reel struct {
	mu     sync.RWMutex
	frames []int
}

// The caller is given the release, whichever way it goes.
func (r *Reel) Borrow() ([]int, func()) {
	r.mu.RLock()
	if len(r.frames) == 0 {
		r.mu.RUnlock()
		return nil, func() {}
	}
	return r.frames, func() { r.mu.RUnlock() }
}
