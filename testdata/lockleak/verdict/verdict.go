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
