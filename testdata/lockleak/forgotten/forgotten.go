package forgotten

import (
	"errors"
	"sync"
)

var errFull = errors.New("shelf is full")

type Shelf struct {
	mu    sync.RWMutex
	books map[string]int
	limit int
}

func (s *Shelf) SetLimit(limit int) {
	s.mu.Lock() // want `s.mu`
	s.limit = limit
}

func (s *Shelf) Limit() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.limit
}
