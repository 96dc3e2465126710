// Package fixed reads the field directly where the lock is already held.
package fixed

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
	if extra := len(h.searches) - h.limit; extra > 0 { // FIX: Add holds h.mu already
		h.searches = h.searches[extra:]
	}
}
