package selects

import (
	"context"
	"errors"
	"sync"
)

var errFull = errors.New("shelf is full")

type Shelf struct {
	mu    sync.RWMutex
	books map[string]int
	limit int
}

func (s *Shelf) Announce(ctx context.Context, sizes chan<- int) error {
	s.mu.Lock()
	select {
	case sizes <- len(s.books):
	case <-ctx.Done():
		return ctx.Err() // want `this return leaves s.mu`
	}
	s.mu.Unlock()
	return nil
}
