// Package nofix has a wrong mode that the other mode cannot simply replace.
// It has no golden file, so a suggested fix fails the test.
package nofix

import "sync"

type Dict struct {
	mu    sync.RWMutex
	words map[string]int
}

// RUnlock is right for a word that is known.
func (d *Dict) ID(word string) int {
	d.mu.RLock()
	id, ok := d.words[word]
	if !ok {
		d.mu.RUnlock()
		d.mu.Lock()
		id = len(d.words)
		d.words[word] = id
	}
	d.mu.RUnlock() // want `in the wrong mode: it is locked`
	return id
}
