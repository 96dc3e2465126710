// Package encoded hands a guarded map to json/v2.
package encoded

import (
	"encoding/json/v2"
	"sync"
)

type Votes struct {
	mu     sync.Mutex
	counts map[string]int
}

func (v *Votes) Count(ballots <-chan string) {
	go func() {
		for name := range ballots {
			v.mu.Lock()
			v.counts[name]++
			v.mu.Unlock()
		}
	}()
}

func (v *Votes) Results() ([]byte, error) {
	return json.Marshal(v.counts, json.Deterministic(true)) // want `v.counts is read without Votes.mu`
}
