// Package fixed leaves all unlocking to the deferred call.
package fixed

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
	defer q.mu.Unlock() // FIX: the only unlock
	if credits > q.left {
		return ErrExhausted
	}
	q.left -= credits
	return nil
}
