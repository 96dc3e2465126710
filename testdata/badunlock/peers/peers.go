// Package peers releases the locks of other objects while it holds its own.
package peers

import "sync"

type Berth struct {
	sync.Mutex
	boats int
}

// A Claim is on a berth that the harbour master has locked.
type Claim struct{ Berth *Berth }

func Clear(own *Berth, claimOthers func() []Claim) {
	own.Lock()
	defer own.Unlock()
	for _, other := range claimOthers() {
		other.Berth.boats = 0
		other.Berth.Unlock()
	}
	own.boats++
}
