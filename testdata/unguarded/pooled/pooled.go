// Package pooled serves a copy of its figures that it has drawn from a pool.
package pooled

import (
	"fmt"
	"maps"
	"net/http"
	"sync"
)

type Figures struct {
	mu   sync.Mutex
	hits map[string]int
}

type Meter struct {
	live   *Figures
	spares sync.Pool
}

func (m *Meter) Count(_ http.ResponseWriter, r *http.Request) {
	m.live.mu.Lock()
	defer m.live.mu.Unlock()
	m.live.hits[r.URL.Path]++
}

func (m *Meter) snapshot() *Figures {
	spare := m.spares.Get().(*Figures)
	m.live.mu.Lock()
	defer m.live.mu.Unlock()
	maps.Copy(spare.hits, m.live.hits)
	return spare
}

func (m *Meter) Show(w http.ResponseWriter, _ *http.Request) {
	for path, n := range m.snapshot().hits {
		fmt.Fprintln(w, path, n)
	}
}
