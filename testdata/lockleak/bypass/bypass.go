// Package bypass releases a lock in branches that exclude each other for a reason out of view.
package bypass

import "sync"

type Turnstile struct {
	mu     sync.Mutex
	inside int
}

func (t *Turnstile) Pass(gate string, enters, leaves func() bool) {
	t.mu.Lock() // want `a path from here leaves t.mu locked`
	if gate != "" {
		if enters() {
			t.inside++
			t.mu.Unlock()
		}
		if leaves() {
			t.inside--
			t.mu.Unlock()
		}
	}
}

func (t *Turnstile) Turn(enters, leaves func() bool) {
	t.mu.Lock()
	if enters() {
		t.inside++
		t.mu.Unlock()
	}
	if leaves() {
		t.inside--
		t.mu.Unlock()
	}
}
