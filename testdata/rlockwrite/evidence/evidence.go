// Package evidence writes one field under the read lock, and then under the write lock.
package evidence

import "sync"

type entry struct{ hits int }

type Index struct {
	mu      sync.RWMutex
	entries map[string]*entry
}

func (x *Index) Hit(name string) {
	x.mu.RLock()
	if e, ok := x.entries[name]; ok {
		e.hits++ // want `is written while x.mu is only read-locked`
		x.mu.RUnlock()
		return
	}
	x.mu.RUnlock()
	x.mu.Lock()
	defer x.mu.Unlock()
	x.entries[name] = new(entry)
	x.entries[name].hits = 1
}

func (x *Index) Hits(name string) int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.entries[name].hits
}
