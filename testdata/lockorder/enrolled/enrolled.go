// Package enrolled takes a member's lock before the club's only while it is no member yet.
package enrolled

import "sync"

type Member struct {
	mu     sync.Mutex
	listed bool
	visits int
}

var (
	clubMu  sync.Mutex
	members = map[*Member]bool{}
)

func (m *Member) Visit() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.visits++
	if !m.listed {
		clubMu.Lock()
		members[m] = true
		clubMu.Unlock()
		m.listed = true
	}
}

func Visits() (total int) {
	clubMu.Lock()
	defer clubMu.Unlock()
	for m := range members {
		m.mu.Lock()
		total += m.visits
		m.mu.Unlock()
	}
	return total
}
