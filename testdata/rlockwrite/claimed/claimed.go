// Package claimed writes, under a read lock, to what it has claimed by other means.
package claimed

import (
	"sync"
	"sync/atomic"
)

type spinner struct{ taken atomic.Bool }

func (s *spinner) Lock() {
	for s.taken.Swap(true) {
	}
}

func (s *spinner) Unlock() { s.taken.Store(false) }

type peg struct {
	guard spinner
	coats int
}

type Cloakroom struct {
	mu     sync.RWMutex
	pegs   []peg
	ticket atomic.Int64
	door   chan struct{}
	guests int
}

func NewCloakroom() *Cloakroom { return &Cloakroom{door: make(chan struct{}, 1)} }

func (c *Cloakroom) Empty() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pegs, c.guests = make([]peg, 9), 0
}

func (c *Cloakroom) Hang(coats int) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	c.pegs[c.ticket.Add(1)].coats = coats
}

func (c *Cloakroom) Add(i int) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	p := &c.pegs[i]
	p.guard.Lock()
	p.coats++
	p.guard.Unlock()
}

func (c *Cloakroom) Greet() {
	c.mu.RLock()
	defer c.mu.RUnlock()
	c.door <- struct{}{}
	defer func() { <-c.door }()
	c.guests++
}
