// Package roomy sends batches under a lock into queues of two sizes.
package roomy

import "sync"

type Mill struct {
	mu           sync.Mutex
	ground       int
	silo, hopper chan int
}

func NewMill() *Mill {
	m := &Mill{silo: make(chan int, 4096), hopper: make(chan int, 4)}
	go func() {
		for sack := range m.silo {
			m.grind(sack)
		}
	}()
	go func() {
		for sack := range m.hopper {
			m.grind(sack)
		}
	}()
	return m
}

func (m *Mill) grind(sack int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ground += sack
}

// A queue this long is meant never to fill.
func (m *Mill) Store(sacks []int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, sack := range sacks {
		m.silo <- sack
	}
}

func (m *Mill) Pour(sacks []int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, sack := range sacks {
		m.hopper <- sack // want `may need m.mu first`
	}
}
