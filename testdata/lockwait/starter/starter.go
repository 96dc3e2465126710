// Package starter has the lock before the waiting goroutine exists, and a new lock in each round.
package starter

import "sync"

func Race(rounds int) {
	for range rounds {
		finished := make(chan bool)
		gate := &sync.RWMutex{}
		gate.Lock()
		go func() {
			gate.RLock()
			defer gate.RUnlock()
			finished <- true
		}()
		go func() { gate.Unlock() }()
		<-finished
	}
}

func Begin() { go Race(3) }
