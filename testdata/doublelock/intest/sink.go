package intest

import "sync"

type sink struct {
	mu   sync.RWMutex
	name string
}

func (s *sink) Name() string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.name
}

func (s *sink) Rename(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.name = name
}

var current sink
