// Package complete releases its lock on every path that can be taken.
package complete

import (
	"errors"
	"sync"
)

var errEmpty = errors.New("empty")

type Scale struct {
	mu     sync.Mutex
	grams  int
	fatalf func(string, ...any)
}

func (s *Scale) steady() error {
	s.mu.Lock()
	if s.grams == 0 {
		s.mu.Unlock()
		return errEmpty
	}
	return nil
}

func (s *Scale) Tare() error {
	err := s.steady()
	if errors.Is(err, errEmpty) {
		return nil
	}
	if err != nil {
		return err
	}
	s.grams = 0
	s.mu.Unlock()
	return nil
}

func (s *Scale) Balance(grams int) {
	s.mu.Lock()
	switch now := s.grams; {
	case grams < now:
		s.mu.Unlock()
	case grams == now:
		s.mu.Unlock()
	case grams > now:
		s.grams = grams
		s.mu.Unlock()
	}
}

func until(done func() bool) {
	for !done() {
	}
}

func (s *Scale) Load() {
	until(func() bool {
		s.mu.Lock()
		if s.grams == 0 {
			return true
		}
		s.mu.Unlock()
		return false
	})
	s.grams++
	s.mu.Unlock()
}

func (s *Scale) Check() {
	s.mu.Lock()
	if s.grams < 0 {
		s.fatalf("broken")
		return
	}
	s.mu.Unlock()
}

type Turnstiles struct{ byName sync.Map }

// Lock returns only once it holds a mutex of its own making.
func (t *Turnstiles) Lock(name string) {
	own := new(sync.Mutex)
	found, _ := t.byName.LoadOrStore(name, own)
	mu := found.(*sync.Mutex)
	mu.Lock()
	if mu != own {
		mu.Unlock()
		t.Lock(name)
	}
}
