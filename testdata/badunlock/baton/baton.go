// Package baton passes a held mutex to the goroutine that it wakes.
package baton

import "sync"

type Turnstile struct {
	mu      sync.Mutex
	busy    bool
	waiting []chan struct{}
}

func (t *Turnstile) queue() {
	turn := make(chan struct{})
	t.waiting = append(t.waiting, turn)
	t.mu.Unlock()
	<-turn
}

func (t *Turnstile) Enter() {
	t.mu.Lock()
	if t.busy {
		t.queue()
	}
	t.busy = true
	t.mu.Unlock()
}

func (t *Turnstile) Leave() {
	t.mu.Lock()
	t.busy = false
	if len(t.waiting) == 0 {
		t.mu.Unlock()
		return
	}
	close(t.waiting[0])
	t.waiting = t.waiting[1:]
}
