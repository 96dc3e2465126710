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
