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
