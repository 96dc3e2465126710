// Package verdict leaves an entry locked once it has been evicted, so that nobody uses it again.
package verdict

import "sync"

type seat struct {
	mu    sync.Mutex
	taken bool
}

type Sweeper interface{ Keep(func(*seat) bool) }

func Sweep(s Sweeper) {
	s.Keep(func(entry *seat) bool {
		if entry.mu.TryLock() {
			if !entry.taken {
				return false
			}
			entry.mu.Unlock()
		}
		return true
	})
}

type Planner interface {
	Plan(query string, release sync.Locker) int
}

type Plans struct {
	mu      *sync.Mutex
	known   map[string]int
	planner Planner
}

// The planner is given the mutex to release.
func (p *Plans) For(query string) int {
	p.mu.Lock()
	if plan, ok := p.known[query]; ok {
		p.mu.Unlock()
		return plan
	}
	return p.planner.Plan(query, p.mu)
}
