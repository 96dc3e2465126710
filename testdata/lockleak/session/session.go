// Package session begins a transaction, and wraps the errors of doing so.
package session

import "sync"

type Till struct {
	mu     sync.Mutex
	count  func() error
	wrap   func(error) error
	closed bool
}

// Whether wrap returns nil is not known, but only success keeps the lock.
func (t *Till) Begin() error {
	t.mu.Lock()
	if err := t.count(); err != nil {
		t.mu.Unlock()
		return t.wrap(err)
	}
	return nil
}

func (t *Till) Commit() { t.mu.Unlock() }

func (t *Till) Audit() error {
	t.mu.Lock()
	if t.closed {
		return nil // want `this return leaves t.mu locked`
	}
	t.mu.Unlock()
	return nil
}
