package instances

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

func Siphon(from, to *Tank) {
	from.mu.Lock()
	n := from.level
	from.mu.Unlock()
	to.mu.Lock()
	to.level += n
	from.mu.Unlock() // want `releases from.mu`
}
