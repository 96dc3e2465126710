package subtle

import (
	"sync"
	"time"
)

type Kiln struct {
	mu   sync.Mutex
	cool chan struct{}
	heat int
}

func NewKiln() *Kiln {
	k := &Kiln{cool: make(chan struct{})}
	go k.fire()
	return k
}

func (k *Kiln) fire() {
	k.mu.Lock()
	k.heat = 0
	k.mu.Unlock()
	k.announce()
}

func (k *Kiln) announce() { close(k.cool) }

func (k *Kiln) Open() {
	k.mu.Lock()
	defer k.mu.Unlock()
	<-k.cool // want `k.cool while holding k.mu`
}

type Crew struct {
	mu   sync.Mutex
	wg   sync.WaitGroup
	busy int
}

func (c *Crew) idle() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.busy--
}

func (c *Crew) Do(job func()) {
	c.wg.Add(1)
	go func() {
		defer c.wg.Done()
		defer c.idle()
		job()
	}()
}

func (c *Crew) Wait() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wg.Wait() // want `c.wg while holding c.mu`
}

type Chute struct {
	mu      sync.Mutex
	parcels chan int
	sorted  int
}

func NewChute() *Chute {
	c := &Chute{parcels: make(chan int, 8)}
	go func() {
		for range c.parcels {
			c.mu.Lock()
			c.sorted++
			c.mu.Unlock()
		}
	}()
	return c
}

// The only sender has seen that there is room.
func (c *Chute) Drop(parcel int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.parcels) < cap(c.parcels) {
		c.parcels <- parcel
	}
}

type Bell struct {
	mu    sync.Mutex
	Rings chan int
	rung  int
}

func NewBell() *Bell {
	b := &Bell{Rings: make(chan int)}
	go func() {
		<-b.Rings
		b.mu.Lock()
		b.rung++
		b.mu.Unlock()
	}()
	return b
}

// Other packages may receive too.
func (b *Bell) Ring() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.Rings <- 1
}

type Atlas struct {
	mu    sync.RWMutex
	pages []int
}

// Nothing takes the write lock, so the readers get in.
func (a *Atlas) Each(visit func(int)) {
	a.mu.RLock()
	defer a.mu.RUnlock()
	var wg sync.WaitGroup
	for i := range a.pages {
		wg.Go(func() {
			a.mu.RLock()
			defer a.mu.RUnlock()
			visit(a.pages[i])
		})
	}
	wg.Wait()
}

type Daemon struct {
	mu    sync.Mutex
	ticks int
}

// The goroutine signals before it first asks for the lock.
func (d *Daemon) Start(tick <-chan time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	ready := make(chan struct{})
	go func() {
		close(ready)
		for range tick {
			d.mu.Lock()
			d.ticks++
			d.mu.Unlock()
		}
	}()
	<-ready
}

type Press struct {
	mu     sync.Mutex
	copies int
}

// The goroutine releases the lock that it was handed before it takes it again.
func (p *Press) Run() {
	done := make(chan struct{})
	p.mu.Lock()
	go func() {
		defer close(done)
		p.mu.Unlock()
		p.mu.Lock()
		p.copies++
		p.mu.Unlock()
	}()
	<-done
}
