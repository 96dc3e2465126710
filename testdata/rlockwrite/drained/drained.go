// Package drained has one goroutine that reads, so its read lock only keeps writers out.
package drained

import "sync"

type Tray struct {
	mu    sync.RWMutex
	notes map[string]bool
}

func NewTray(ticks chan int) *Tray {
	t := &Tray{notes: map[string]bool{}}
	go t.drain(ticks)
	return t
}

func (t *Tray) drain(ticks chan int) {
	for range ticks {
		t.Next()
	}
}

func (t *Tray) Next() {
	t.mu.RLock()
	defer t.mu.RUnlock()
	for note := range t.notes {
		delete(t.notes, note)
	}
}

func (t *Tray) Put(note string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.notes[note] = true
}
