// Package strategy reads through code that writes only when it is given another operation.
package strategy

import (
	"sync"

	"fixtures/rlockwrite/strategy/tree"
)

type Orchard struct {
	mu    sync.RWMutex
	trees tree.Tree
}

func (o *Orchard) Plant(name string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.trees[name]++
}

func (o *Orchard) Count(name string) int {
	o.mu.RLock()
	defer o.mu.RUnlock()
	return o.trees.Get(name)
}

type bell interface{ ring() }

type (
	quietBell    struct{}
	countingBell struct{ rings int }
)

func (quietBell) ring()       {}
func (b *countingBell) ring() { b.rings++ }

// Which bell a gate has is not known.
type Gate struct {
	mu   sync.RWMutex
	bell bell
}

func NewGate() *Gate      { return &Gate{bell: quietBell{}} }
func NewTrialGate() *Gate { return &Gate{bell: new(countingBell)} }

func (g *Gate) Pass() {
	g.mu.RLock()
	defer g.mu.RUnlock()
	g.bell.ring()
}
