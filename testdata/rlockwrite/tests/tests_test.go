package tests

// A test reaches into an object that is at rest.
func sellOut(s *Stock, item string) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	delete(s.left, item)
}
