// Package latch locks a mutex twice in order to wait, or takes back one that it let go of under another name.
package latch

import (
	"context"
	"sync"
)

type ticket struct{ called sync.Mutex }

func newTicket() *ticket {
	t := &ticket{}
	t.called.Lock()
	return t
}

func (t *ticket) await() { t.called.Lock() }

type Counter struct{ line chan *ticket }

func (c *Counter) Queue() {
	t := newTicket()
	c.line <- t
	t.await()
}

func (c *Counter) Next() {
	t := <-c.line
	t.called.Unlock()
}

type bell struct {
	mu   *sync.Mutex
	rung chan struct{}
}

func newBell(mu *sync.Mutex) *bell { return &bell{mu: mu, rung: make(chan struct{})} }

func (b *bell) await() {
	b.mu.Unlock()
	<-b.rung
	b.mu.Lock()
}

func Doze() {
	var mu sync.Mutex
	b := newBell(&mu)
	mu.Lock()
	b.await()
	mu.Unlock()
}

type Menu struct{ dishes []string }

type Sitting struct{ menu *Menu }

type Kitchen struct {
	mu      sync.Mutex
	sitting *Sitting
}

func (k *Kitchen) Menu() *Menu {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.sitting.menu
}

func (k *Kitchen) Clear(menu *Menu) {
	if menu == nil {
		menu = k.Menu()
	}
	menu.dishes = nil
}

func (k *Kitchen) end(s *Sitting) { k.Clear(s.menu) }

func (k *Kitchen) endAll() {
	for _, s := range []*Sitting{k.sitting} {
		k.end(s)
	}
}

func (k *Kitchen) EndDay() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.endAll()
}

type heldKey struct{}

type Vault struct {
	mu    sync.Mutex
	opens int
}

func (v *Vault) open(ctx context.Context) {
	if ctx.Value(heldKey{}) != true {
		v.mu.Lock()
		defer v.mu.Unlock()
	}
	v.opens++
}

func (v *Vault) Audit(ctx context.Context, trace func(context.Context) context.Context) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.open(trace(context.WithValue(ctx, heldKey{}, true)))
}
