// Package twice waits two times in one section. Only the first wait can hang.
package twice

import "sync"

type Metronome struct {
	mu         sync.Mutex
	beats      int
	tick       chan int
	halt, done chan bool
}

func NewMetronome(tick chan int) *Metronome {
	m := &Metronome{tick: tick, halt: make(chan bool), done: make(chan bool)}
	go m.run()
	return m
}

func (m *Metronome) run() {
	for {
		select {
		case <-m.halt:
			m.done <- true
			return
		case <-m.tick:
			m.mu.Lock()
			m.beats++
			m.mu.Unlock()
		}
	}
}

func (m *Metronome) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.halt <- true // want `Close sends on m.halt`
	<-m.done
}
