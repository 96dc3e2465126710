// Package once has orders that are used only before the other can be.
package once

import "sync"

type Kiln struct {
	shelves, burner sync.Mutex
	fuel            *int
}

func (k *Kiln) prime() {
	if k.fuel == nil {
		k.burner.Lock()
		k.fuel = new(int)
		k.burner.Unlock()
	}
}

func (k *Kiln) Stack() {
	k.shelves.Lock()
	defer k.shelves.Unlock()
	k.prime()
}

func (k *Kiln) Fire() {
	k.burner.Lock()
	defer k.burner.Unlock()
	k.shelves.Lock()
	defer k.shelves.Unlock()
}

type Mill struct{ wheel, stone sync.Mutex }

func (m *Mill) Start() {
	m.wheel.Lock()
	m.stone.Lock()
	m.stone.Unlock()
	m.wheel.Unlock()
	go m.turn()
}

func (m *Mill) turn() {
	for {
		m.stone.Lock()
		m.wheel.Lock()
		m.wheel.Unlock()
		m.stone.Unlock()
	}
}

type Boat struct {
	mu     sync.Mutex
	checks int
}

type Marina struct {
	mu     sync.Mutex
	berths map[string]*Boat
}

func (m *Marina) Admit(name string, boat *Boat) {
	boat.mu.Lock()
	defer boat.mu.Unlock()
	m.assign(name, boat)
}

func (m *Marina) assign(name string, boat *Boat) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.berths[name] = boat
}

func (m *Marina) Inspect() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, boat := range m.berths {
		boat.mu.Lock()
		boat.checks++
		boat.mu.Unlock()
	}
}

type Crate struct {
	mu     sync.Mutex
	sealed bool
}

type Crane struct {
	mu    sync.Mutex
	load  *Crate
	lifts int
}

func (c *Crane) Hook(crate *Crate) {
	c.mu.Lock()
	defer c.mu.Unlock()
	crate.mu.Lock()
	crate.sealed = true
	crate.mu.Unlock()
	c.load = crate
}

func (c *Crane) Lift(crate *Crate) {
	crate.mu.Lock()
	defer crate.mu.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lifts++
}
