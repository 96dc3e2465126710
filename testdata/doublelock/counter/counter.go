package counter

import "sync"

// A Counter lets its users lock it.
type Counter struct {
	sync.Mutex
	n int
}

func (c *Counter) Inc() {
	c.Lock()
	defer c.Unlock()
	c.n++
}

// Do calls f with the lock held.
func (c *Counter) Do(f func()) {
	c.Lock()
	defer c.Unlock()
	f()
}
