package gated

import "sync"

type Depot struct {
	gate, trucks, crates sync.Mutex
	broken               bool
}

func (d *Depot) Load() {
	d.gate.Lock()
	defer d.gate.Unlock()
	d.trucks.Lock()
	defer d.trucks.Unlock()
	d.crates.Lock()
	defer d.crates.Unlock()
}

// The gate keeps this order apart from Load's.
func (d *Depot) Unload() {
	d.gate.Lock()
	defer d.gate.Unlock()
	d.unload()
}

func (d *Depot) unload() {
	d.crates.Lock()
	defer d.crates.Unlock()
	d.trucks.Lock()
	defer d.trucks.Unlock()
}
