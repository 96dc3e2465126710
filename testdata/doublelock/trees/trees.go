// Package trees locks a child under its parent, although an entry can also stand for the parent itself.
package trees

import (
	"fmt"
	"sync"
)

type Item interface{ Weight() int }

type slot struct{ item Item }

type Box struct {
	mu    sync.Mutex
	slots map[string]slot
}

func (b *Box) Weight() int { return 0 }

func (b *Box) self() slot { return slot{b} }

func (b *Box) Put(path []string, item Item) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(path) == 1 {
		b.slots[path[0]] = slot{item}
	} else if inner, ok := b.slots[path[0]].item.(*Box); ok {
		inner.Put(path[1:], item)
	}
}

type link struct{ next *Chain }

type Chain struct {
	mu    sync.Mutex
	links map[string]link
}

func (c *Chain) Grow(names []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known, ok := c.links[names[0]]; ok {
		known.next.Grow(names[1:])
		return
	}
	c.links[names[0]] = link{&Chain{}}
}

// Only one verb takes the lock.
func (c *Chain) Format(state fmt.State, verb rune) {
	if verb == 's' {
		c.mu.Lock()
		defer c.mu.Unlock()
	}
	fmt.Fprint(state, "chain")
}

func (c *Chain) Brief() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return fmt.Sprintf("%v", c)
}

func (c *Chain) Full() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return fmt.Sprintf("%s", c) // want `while it is already locked`
}
