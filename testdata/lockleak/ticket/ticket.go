// Package ticket has a lock that only the holder of the current ticket releases.
package ticket

import (
	"errors"
	"sync"
)

type Desk struct {
	turn sync.Mutex

	mu     sync.Mutex
	ticket int
	taken  bool
	over   chan struct{}
}

func (d *Desk) enter() (int, <-chan struct{}) {
	d.turn.Lock()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ticket++
	d.taken, d.over = true, make(chan struct{})
	return d.ticket, d.over
}

func (d *Desk) leave(ticket int) {
	var over chan struct{}
	d.mu.Lock()
	if d.taken && d.ticket == ticket {
		d.taken = false
		over, d.over = d.over, nil
	}
	d.mu.Unlock()
	if over != nil {
		close(over)
		d.turn.Unlock()
	}
}

type Receipt struct{ number int }

func (d *Desk) Serve(work func() *Receipt) (*Receipt, error) {
	ticket, _ := d.enter()
	receipt := work()
	if receipt == nil {
		d.leave(ticket)
		return nil, errors.New("refused")
	}
	d.leave(ticket)
	return receipt, nil
}

// A Cloakroom is locked as a whole or by hook. Only the second way lets go of mu at once.
type Cloakroom struct {
	whole bool
	mu    sync.Mutex
	hooks map[string]*sync.Mutex
}

func (c *Cloakroom) reserve(name string) {
	if c.whole {
		c.mu.Lock()
		return
	}
	c.mu.Lock()
	hook := c.hooks[name]
	c.mu.Unlock()
	hook.Lock()
}

func (c *Cloakroom) Reserve(name string) { c.reserve(name) }

func (c *Cloakroom) Vacate() {
	if c.whole {
		c.mu.Unlock()
	}
}

func (c *Cloakroom) sweep() {
	if c.whole {
		c.mu.Lock()
		c.Vacate()
	}
}

type Stall struct {
	open  sync.Mutex
	wares []string
}

type Market struct{ stalls []*Stall }

// The stall stays shut until Open is called.
func (s *Stall) shut() { s.open.Lock() }

func (s *Stall) Open() { s.open.Unlock() }

func (m *Market) Let(s *Stall, vet func() *Receipt) (*Receipt, error) {
	s.shut()
	m.stalls = append(m.stalls, s)
	receipt := vet()
	if receipt == nil {
		return nil, errors.New("refused")
	}
	return receipt, nil
}

type Till struct {
	mu    sync.Mutex
	total int
}

func (t *Till) Ring(items []string, prices map[string]int) {
	for _, item := range items {
		t.mu.Lock()
		price, ok := prices[item]
		if !ok {
			continue // want `this continue leaves t.mu locked`
		}
		t.total += price
		t.mu.Unlock()
	}
}
