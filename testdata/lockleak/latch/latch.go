package latch

import "sync"

// A Latch wraps a mutex.
type Latch struct{ mu sync.Mutex }

func (l *Latch) Acquire() { l.mu.Lock() }
func (l *Latch) Release() { l.mu.Unlock() }
