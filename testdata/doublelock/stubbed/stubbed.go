// Package stubbed goes on after a call whose only visible target panics.
package stubbed

import (
	"sync"

	"fixtures/doublelock/stubbed/gauge"
)

type Gate struct {
	mu     sync.Mutex
	passed gauge.Gauge
}

func (g *Gate) Count() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.passed.Value()
}

func (g *Gate) Pass() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.passed.Add(1)
	return g.Count() // want `g.Count locks g.mu while it is already locked`
}
