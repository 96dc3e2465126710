// Package hub has two orders, one of which only runs on into the other.
package hub

import "sync"

type Hub struct {
	mu     sync.Mutex
	routes Routes
	sent   int
}

type Routes struct {
	mu sync.Mutex
	n  int
}

func (h *Hub) count() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sent++
}

func (r *Routes) Dispatch(to *Hub) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.n++
	if to != nil {
		to.count()
	}
}

func (h *Hub) Open() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.routes.Dispatch(nil)
}
