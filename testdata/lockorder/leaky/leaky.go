// Package leaky has a cycle only on a path that forgets to unlock, which is lockleak's to report.
package leaky

import "sync"

type Depot struct {
	mu, bay  sync.Mutex
	visitors int
	full     bool
}

func (d *Depot) Inspect() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.bay.Lock()
	defer d.bay.Unlock()
}

func (d *Depot) leave() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.visitors--
}

func (d *Depot) Unload(crates int) {
	defer d.leave()
	d.bay.Lock()
	if crates == 0 {
		return
	}
	d.full = true
	d.bay.Unlock()
}
