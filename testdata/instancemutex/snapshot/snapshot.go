// Package snapshot makes copies to be read, and changes only the originals.
package snapshot

import "sync"

type Lap struct {
	mu     sync.Mutex
	splits []int
}

func (l *Lap) Copy() *Lap { return &Lap{splits: l.splits} }

func (l *Lap) add(i, seconds int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.splits[i] += seconds
}

type Race struct{ laps []*Lap }

func (r *Race) Time(lap, split, seconds int) { r.laps[lap].add(split, seconds) }
