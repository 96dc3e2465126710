// Package wrapped locks through a mutex type and a helper of its own.
package wrapped

import (
	"sync"
	"time"
)

type timedMutex struct {
	inner sync.Mutex
	since time.Time
}

func (m *timedMutex) Lock() {
	m.inner.Lock()
	m.since = time.Now()
}

func (m *timedMutex) Unlock() { m.inner.Unlock() }

func hold(l sync.Locker) func() {
	l.Lock()
	return l.Unlock
}

type Oven struct {
	mu   timedMutex
	heat int
}

// The call is to blame, and not the Lock in its callee.
func (o *Oven) Bake() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.read() // want `o.read locks o.mu while it is already locked`
}

func (o *Oven) read() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.heat
}

func (o *Oven) Grill() {
	defer hold(&o.mu)()
	o.raise() // want `o.raise locks o.mu while it is already locked`
}

func (o *Oven) raise() {
	defer hold(&o.mu)()
	o.heat++
}
