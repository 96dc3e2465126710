// Package buggy counts visits to short links while holding only a read lock.
package buggy

import "sync"

type link struct {
	target string
	visits int
}

// Links maps short codes to addresses.
type Links struct {
	mu     sync.RWMutex
	byCode map[string]*link
}

// NewLinks returns an empty table.
func NewLinks() *Links {
	return &Links{byCode: map[string]*link{}}
}

// Add makes code lead to target.
func (l *Links) Add(code, target string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byCode[code] = &link{target: target}
}

// Follow returns the target of code, or "" if there is none.
func (l *Links) Follow(code string) string {
	l.mu.RLock()
	defer l.mu.RUnlock()
	found, ok := l.byCode[code]
	if !ok {
		return ""
	}
	found.visits++ // BUG: any number of readers can be here at once
	return found.target
}

// Visits returns how often code was followed.
func (l *Links) Visits(code string) int {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if found, ok := l.byCode[code]; ok {
		return found.visits
	}
	return 0
}

// FollowAll follows a batch of codes in parallel.
func (l *Links) FollowAll(codes []string) []string {
	targets := make([]string, len(codes))
	var wg sync.WaitGroup
	for i, code := range codes {
		wg.Go(func() { targets[i] = l.Follow(code) })
	}
	wg.Wait()
	return targets
}
