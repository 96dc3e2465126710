package evidence

import "sync"

type Till struct {
	mu   sync.RWMutex
	cash int
}

func (t *Till) Close() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.isEmpty() // want `t.isEmpty read-locks t.mu while it is already locked`
}

func (t *Till) IsOpen() bool { return !t.isEmpty() }

func (t *Till) isEmpty() bool {
	return t.Cash() == 0
}

func (t *Till) Cash() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.cash
}
