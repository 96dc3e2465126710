// Package lazycopy shares a map between clones until one of them changes it.
package lazycopy

import (
	"maps"
	"sync"
	"sync/atomic"
)

type Tags struct {
	mu     sync.Mutex
	owned  atomic.Bool
	values map[string]string
}

func (t *Tags) Set(name, value string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.owned.Swap(true) {
		values := make(map[string]string)
		maps.Copy(values, t.values)
		t.values = values
	}
	t.values[name] = value
}

func (t *Tags) Clone() *Tags {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.owned.Store(false)
	return &Tags{values: t.values}
}

// Making the map where it is nil copies nothing.
type Marks struct {
	mu     sync.Mutex
	values map[string]string
}

func (m *Marks) Set(name, value string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		m.values = make(map[string]string)
	}
	m.values[name] = value
}

func (m *Marks) Clone() *Marks {
	return &Marks{values: m.values} // want `gets a mutex of its own`
}
