// Package rounds has loops that lock more than once in each round.
package rounds

import "sync"

type Mixer struct {
	mu     sync.Mutex
	tracks map[int]chan int
}

func (m *Mixer) Feed(samples chan int) {
	for {
		sample := <-samples
		m.mu.Lock()
		track := m.tracks[sample%4]
		m.mu.Unlock()

		m.mu.Lock()
		select {
		case track <- sample:
		default:
			continue // want `this continue leaves m.mu locked`
		}
		m.mu.Unlock()
	}
}

func (m *Mixer) Drain(samples chan int) {
	m.mu.Lock()
	for {
		track := m.tracks[0]
		m.mu.Unlock()
		sample := <-samples
		m.mu.Lock()
		if sample == 0 {
			continue
		}
		m.mu.Unlock()
		track <- sample
		m.mu.Lock()
	}
}

// The return in the branch has released the lock. It is the way around that keeps it.
func (m *Mixer) Offer(id, sample int) {
	if id > 0 {
		m.mu.Lock() // want `a path from here leaves m.mu locked`
		if len(m.tracks) > 0 {
			m.tracks[id] = make(chan int, sample)
			m.mu.Unlock()
			return
		}
	}
	println(sample)
}
