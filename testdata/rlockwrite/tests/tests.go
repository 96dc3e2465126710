package tests

import "sync"

type Stock struct {
	mu   sync.RWMutex
	left map[string]int
}

func (s *Stock) Left(item string) int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.left[item]
}
