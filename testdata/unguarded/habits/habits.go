// Package habits has maps whose uses do not show that the mutex beside them is always needed.
package habits

import "sync"

// Most functions use rooms without mu, so one that happens to hold it sets no rule.
type Hotel struct {
	mu    sync.Mutex
	rooms map[int]string
}

func (h *Hotel) Audit() {
	go func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.rooms[0] = "office"
	}()
}

func (h *Hotel) Guest(room int) string { return h.rooms[room] }
func (h *Hotel) booked() int           { return len(h.rooms) }

type Draft struct {
	mu    sync.Mutex
	edits map[string]string
}

func (d *Draft) Edit(key, text string) {
	go func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.edits[key] = text
	}()
}

// A Revision owns its draft, and knows when the editing is over.
type Revision struct{ draft *Draft }

func (r *Revision) Publish(to map[string]string) {
	for key, text := range r.draft.edits {
		to[key] = text
	}
}

type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

// Drain swaps the tallies, and then has the idle one to itself.
type Meter struct {
	mu         sync.RWMutex
	live, idle *tally
}

func (m *Meter) Count(name string) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	m.live.add(name)
}

func (t *tally) add(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[name]++
}

func (m *Meter) drain(name string) {
	m.mu.Lock()
	m.live, m.idle = m.idle, m.live
	m.mu.Unlock()
	delete(m.idle.counts, name)
}

func (m *Meter) Report(name string) { go m.drain(name) }
