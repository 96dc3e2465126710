// Package buggy calls a method that locks from a method that holds the lock.
package buggy

import "sync"

// History remembers a user's latest searches. It is safe for concurrent use.
type History struct {
	limit int

	mu       sync.Mutex
	searches []string
}

// NewHistory returns a history that keeps at most limit searches.
func NewHistory(limit int) *History {
	return &History{limit: limit}
}

// Len returns the number of searches remembered.
func (h *History) Len() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.searches)
}

// Add remembers a search, and forgets the oldest one if need be.
func (h *History) Add(search string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.searches = append(h.searches, search)
	h.trim()
}

func (h *History) trim() {
	if extra := h.Len() - h.limit; extra > 0 { // BUG: Len locks h.mu, which Add holds
		h.searches = h.searches[extra:]
	}
}
