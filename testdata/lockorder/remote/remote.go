// Package remote has cycles that no goroutines of the program can close.
package remote

import "sync"

// Within a folder the order is claim, then mu. A parent's mu comes before a child's claim.
type Folder struct {
	claim, mu sync.Mutex
}

func (f *Folder) Touch() {
	f.claim.Lock()
	defer f.claim.Unlock()
	f.mu.Lock()
	defer f.mu.Unlock()
}

func Adopt(parent, child *Folder) {
	parent.mu.Lock()
	defer parent.mu.Unlock()
	child.claim.Lock()
	defer child.claim.Unlock()
}

// Readers alone: it would take a writer on each lock as well.
type Council struct {
	mu     sync.RWMutex
	ballot *Ballot
}

type Ballot struct {
	mu      sync.RWMutex
	council *Council
}

func (c *Council) Count() {
	c.mu.RLock()
	defer c.mu.RUnlock()
	c.ballot.mu.RLock()
	defer c.ballot.mu.RUnlock()
}

func (b *Ballot) Verify() {
	b.mu.RLock()
	defer b.mu.RUnlock()
	b.council.mu.RLock()
	defer b.council.mu.RUnlock()
}

func (c *Council) Seat() {
	c.mu.Lock()
	defer c.mu.Unlock()
}

func (b *Ballot) Cast() {
	b.mu.Lock()
	defer b.mu.Unlock()
}
