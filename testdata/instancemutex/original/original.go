// Package original shares a pointer with its copies, and changes only what it has just made.
package original

import "sync"

type limits struct{ requests int }

type Settings struct {
	mu       *sync.Mutex
	requests int
	original *limits
}

func (s *Settings) Override(requests int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.original == nil {
		s.original = new(limits)
		s.original.requests = s.requests
	}
	s.requests = requests
}

func (s *Settings) Clone() *Settings {
	clone := *s
	clone.mu = new(sync.Mutex)
	return &clone
}
