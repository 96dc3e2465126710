package laps

import "sync"

type Mirror struct {
	mu   sync.Mutex
	seen map[string]string
}

// The finding belongs at the continue, not at the return that a later iteration reaches.
func (m *Mirror) Sync(dirs []string, list func(string) ([]string, error)) {
	for _, dir := range dirs {
		names, err := list(dir)
		if err != nil {
			return
		}
		for _, name := range names {
			m.mu.Lock()
			if from, ok := m.seen[name]; ok {
				if from == dir {
					continue // want `this continue leaves m.mu locked`
				}
			}
			m.seen[name] = dir
			m.mu.Unlock()
		}
	}
}
