// Package announced sets a field once, and then tells its readers.
package announced

import "sync"

type Session struct {
	mu     sync.RWMutex
	ticket string
	hits   int
	ready  chan struct{}
}

func (s *Session) SignIn(ticket string) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if ticket == "" {
		s.ticket = "guest"
		return
	}
	s.ticket = ticket
	close(s.ready)
}

func (s *Session) Ticket() string {
	<-s.ready
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.ticket
}

func (s *Session) Touch() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.hits++ // want `s.hits is written while s.mu is only read-locked`
}

func (s *Session) Hits() int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.hits
}

type Feed struct {
	mu    sync.RWMutex
	ended bool
	done  chan struct{}
}

func (f *Feed) End() {
	f.mu.RLock()
	defer f.mu.RUnlock()
	if !f.ended {
		f.ended = true // want `f.ended is written while f.mu is only read-locked`
		close(f.done)
	}
}

func (f *Feed) Ended() bool {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.ended
}
