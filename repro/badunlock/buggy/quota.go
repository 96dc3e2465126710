// Package buggy unlocks by hand on an error path that a deferred unlock covers too.
package buggy

import (
	"errors"
	"sync"
)

// ErrExhausted means that too few credits are left.
var ErrExhausted = errors.New("quota exhausted")

// Quota is a customer's API credits. It is safe for concurrent use.
type Quota struct {
	mu   sync.Mutex
	left int
}

// NewQuota returns a quota of that many credits.
func NewQuota(credits int) *Quota {
	return &Quota{left: credits}
}

// Spend takes the credits if enough are left.
func (q *Quota) Spend(credits int) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if credits > q.left {
		q.mu.Unlock() // BUG: the deferred call unlocks again
		return ErrExhausted
	}
	q.left -= credits
	return nil
}
