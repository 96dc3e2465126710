// Package tokens waits under a lock for what no longer needs that lock.
package tokens

import "sync"

type Relay struct {
	mu       sync.Mutex
	inFlight sync.WaitGroup
}

func (r *Relay) Accept(parcels <-chan func()) { go r.forward(parcels) }

// Each parcel is counted under the lock, and delivered without it.
func (r *Relay) forward(parcels <-chan func()) {
	r.mu.Lock()
	r.inFlight.Add(1)
	r.mu.Unlock()
	r.inFlight.Done()
	for deliver := range parcels {
		r.mu.Lock()
		r.inFlight.Add(1)
		r.mu.Unlock()
		deliver()
		r.inFlight.Done()
	}
}

func (r *Relay) Drain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inFlight.Wait()
}

type Garage struct{ bays chan bool }

type driver struct {
	mu     sync.Mutex
	parked bool
	bays   chan bool
}

func (g *Garage) Admit() *driver { return &driver{bays: g.bays} }

func (d *driver) Arrive() { go d.park() }

func (d *driver) park() {
	for {
		d.mu.Lock()
		if !d.parked {
			d.bays <- true
			d.parked = true
		}
		d.mu.Unlock()
	}
}

// The token that it takes out is the one that park has put in.
func (d *driver) Leave() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.parked {
		<-d.bays
		d.parked = false
	}
}
