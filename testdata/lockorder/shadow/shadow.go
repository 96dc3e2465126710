// Package shadow locks a second object of the receiver's type.
package shadow

import "sync"

type gate struct {
	mu   sync.Mutex
	shut bool
}

type Album struct {
	mu     sync.Mutex
	gate   gate
	backup *Album
	pages  int
}

func (a *Album) Pages() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.pages
}

func (a *Album) Saved() int {
	a.gate.mu.Lock()
	defer a.gate.mu.Unlock()
	return a.backup.Pages()
}

func (a *Album) Paste() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.gate.mu.Lock()
	defer a.gate.mu.Unlock()
	a.pages++
}
