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

type Unlocker interface{ Unlock() error }

type nobody struct{}

func (nobody) Unlock() error { return nil }

type Drawer struct {
	mu   sync.Mutex
	open bool
}

// The caller unlocks whatever it is given.
func (d *Drawer) Claim() (Unlocker, error) {
	d.mu.Lock()
	if d.open {
		d.mu.Unlock()
		return nobody{}, nil
	}
	return d, nil
}

func (d *Drawer) Unlock() error {
	d.mu.Unlock()
	return nil
}

type Safe struct {
	Mu   sync.Mutex
	open bool
}

// Other packages could release Mu, but they do not call this literal.
func (s *Safe) Inspect() bool {
	try := func() bool {
		s.Mu.Lock()
		if s.open {
			return true // want `this return leaves s.Mu locked`
		}
		s.Mu.Unlock()
		return false
	}
	return try()
}
