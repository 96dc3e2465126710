// Package noted keeps a lock together with a note of it, which a later call redeems.
package noted

import "sync"

type Lane struct {
	mu   sync.Mutex
	cars int
}

type Pass struct{ lane *Lane }

type Driver struct{ pass *Pass }

func (d *Driver) Merge(pass *Pass, clear func() bool) *Pass {
	pass.lane.mu.Lock()
	if clear() {
		d.pass = pass
		return pass
	}
	pass.lane.mu.Unlock()
	return pass
}

func (p *Pass) Surrender() { p.lane.mu.Unlock() }

// A lane that has been locked is not nil.
func (p *Pass) Count() {
	p.lane.mu.Lock()
	p.lane.cars++
	if p.lane != nil {
		p.lane.mu.Unlock()
	}
}

func (p *Pass) Wave() {
	p.lane.mu.Lock()
	p.Surrender()
}
