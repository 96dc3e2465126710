// Package firstuse has getters that lock only to fill in a field.
package firstuse

import "sync"

type Badge struct {
	mu            sync.Mutex
	serial, motto string
	stamps        map[string]int
}

func NewBadge() *Badge {
	b := &Badge{stamps: map[string]int{}}
	b.Serial()
	return b
}

func (b *Badge) Serial() string {
	if b.serial != "" {
		return b.serial
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.serial = "A1"
	return b.serial
}

func (b *Badge) ready() {
	if b.stamps == nil {
		b.mu.Lock()
		b.stamps = map[string]int{}
		b.mu.Unlock()
	}
}

func (b *Badge) Motto() string {
	if b.motto != "" {
		return b.motto
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.motto = "onward"
	return b.motto
}

func (b *Badge) Stamp() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ready()
	b.stamps[b.Serial()]++
}

// No constructor fills the motto in.
func (b *Badge) Print() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Motto() // want `b.Motto locks b.mu while it is already locked`
}
