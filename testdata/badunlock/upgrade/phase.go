package upgrade

import "sync"

type survey struct {
	mu      *sync.RWMutex
	writing bool
}

// The step may trade the read lock for the write lock, and says so in the survey.
func Survey(mu *sync.RWMutex, step func(*survey)) {
	mu.RLock()
	s := &survey{mu: mu}
	defer func() {
		if s.writing {
			mu.Unlock()
		} else {
			mu.RUnlock()
		}
	}()
	step(s)
}
