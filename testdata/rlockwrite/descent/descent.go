// Package descent recurses into an element that a field of the same object picks.
package descent

import "sync"

type Menu struct {
	mu       sync.RWMutex
	visits   int
	selected int
	items    []*Menu
}

func (m *Menu) Visit() {
	m.mu.RLock()
	m.visits++ // want `m.visits is written while m.mu is only read-locked`
	m.mu.RUnlock()
	if len(m.items) > 0 {
		m.items[m.selected].Visit()
	}
}
