// Package buggy keeps the seat map locked when it turns a guest away.
package buggy

import (
	"errors"
	"sync"
)

// ErrTaken means that another guest has the seat.
var ErrTaken = errors.New("seat is taken")

// Seats is the seat map of one show. It is safe for concurrent use.
type Seats struct {
	mu     sync.Mutex
	guests map[string]string
}

// NewSeats returns an empty house.
func NewSeats() *Seats {
	return &Seats{guests: map[string]string{}}
}

// Book gives the seat to the guest if it is free.
func (s *Seats) Book(seat, guest string) error {
	s.mu.Lock()
	if _, taken := s.guests[seat]; taken {
		return ErrTaken // BUG: s.mu stays locked
	}
	s.guests[seat] = guest
	s.mu.Unlock()
	return nil
}
