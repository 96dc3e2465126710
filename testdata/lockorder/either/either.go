// Package either locks a sheet through its binder, or by itself if it has none.
package either

import "sync"

type Binder struct {
	mu    sync.Mutex
	count int
}

type Sheet struct {
	binder *Binder
	mu     sync.Mutex
	next   *Sheet
}

func (s *Sheet) grip() {
	if s.binder != nil {
		s.binder.mu.Lock()
	} else {
		s.mu.Lock()
	}
}

func (s *Sheet) letGo() {
	if s.binder != nil {
		s.binder.mu.Unlock()
	} else {
		s.mu.Unlock()
	}
}

func (s *Sheet) Shred() {
	s.grip()
	defer s.letGo()
	if s.next != nil {
		s.next.Shred()
	}
}

var (
	desk, shelf sync.Mutex
	// Whoever holds desk sets these to let go of it and take it back.
	StepAway, StepBack func()
)

func fetch() {
	StepAway()
	shelf.Lock()
	StepBack()
	shelf.Unlock()
}

func Study() {
	desk.Lock()
	defer desk.Unlock()
	fetch()
}

func Dust() {
	shelf.Lock()
	defer shelf.Unlock()
	desk.Lock()
	defer desk.Unlock()
}
