// Package handed ends a transaction, which has the store's own lock, under another's read lock.
package handed

import "sync"

type store struct {
	mu   sync.Mutex
	open *edit
}

type edit struct{ changes int }

func (s *store) begin() *edit {
	s.mu.Lock()
	s.open = &edit{}
	return s.open
}

func (s *store) abandon() {
	if s.open == nil || s.open.changes == 0 {
		return
	}
	s.open = nil
	s.mu.Unlock()
}

type Shelf struct {
	mu    sync.RWMutex
	store *store
}

func (s *Shelf) Edit(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.store.begin()
	change()
}

func (s *Shelf) Idle() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.store.open == nil
}

func (s *Shelf) Forget() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.store.abandon()
}
