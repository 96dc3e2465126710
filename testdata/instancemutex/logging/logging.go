// Package logging shares a logger, which is not what its mutexes are for.
package logging

import (
	"sync"

	"fixtures/instancemutex/logging/journal"
)

type Stage struct {
	mu      sync.Mutex
	ready   bool
	journal *journal.Journal
}

func (s *Stage) Prepare(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ready = true
	s.journal.Info(name)
}

func (s *Stage) Next() *Stage { return &Stage{journal: s.journal} }

// The warning is off the section's main path, so the mutex is not there for it.
func (s *Stage) Finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ready {
		s.journal.Warn("not ready")
		return
	}
	s.ready = false
}
