package waiting

import "sync"

type Chime struct {
	struck *sync.Cond
	times  int
}

func NewChime() *Chime { return &Chime{struck: sync.NewCond(new(sync.Mutex))} }

func (c *Chime) Await() {
	for c.times == 0 {
		c.struck.Wait() // want `c.struck.Wait releases c.struck.L for a while, but nothing has locked it`
	}
}

func (c *Chime) AwaitTwo() {
	c.struck.L.Lock()
	defer c.struck.L.Unlock()
	for c.times < 2 {
		c.struck.Wait()
	}
}

// Callers can take the lock of an exported Cond.
type Gong struct{ Struck *sync.Cond }

func (g *Gong) Await() { g.Struck.Wait() }
