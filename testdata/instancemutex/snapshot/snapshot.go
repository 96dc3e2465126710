package snapshot

import "sync"

// Reload fills a new map, so a copy that shares the old one is safe.
type Roles struct {
	mu     sync.RWMutex
	byName map[string]int
}

func (r *Roles) Reload(names []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.byName = map[string]int{}
	for i, name := range names {
		r.byName[name] = i
	}
}

func (r *Roles) Copy() *Roles {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return &Roles{byName: r.byName}
}
