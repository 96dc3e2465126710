package unheld

import (
	"errors"
	"sync"
)

var errClosed = errors.New("closed")

type Tank struct {
	mu      sync.RWMutex
	statsMu sync.Mutex
	level   int
	closed  bool
}

func (t *Tank) Mark() {
	t.statsMu.Lock()
	t.level++
	t.mu.Unlock() // want `Unlock releases t.mu, but it is t.statsMu that is locked`
}

func (t *Tank) Top(n int) {
	if n > 0 {
		t.mu.Lock()
		t.level += n
	}
	t.mu.Unlock() // want `on a path that has not locked it`
}

func (t *Tank) Level() int {
	defer t.mu.RUnlock() // want `which nothing has locked`
	return t.level
}

func (t *Tank) Set(n int) error {
	defer t.mu.Unlock() // want `t.mu`
	if n < 0 {
		return errClosed
	}
	t.mu.Lock()
	t.level = n
	return nil
}

func (t *Tank) Stir() {
	t.mu.TryLock()
	t.level++
	t.mu.Unlock() // want `t.mu`
}

func (t *Tank) Skim() {
	if t.mu.TryLock() {
		t.level--
	}
	t.mu.Unlock() // want `t.mu`
}

func (t *Tank) Refill(fetch func() (int, error)) error {
	t.mu.Lock()
	defer t.mu.Unlock() // want `on a path that has not locked it`
	t.mu.Unlock()
	n, err := fetch()
	if err != nil {
		return err
	}
	t.mu.Lock()
	t.level = n
	return nil
}
