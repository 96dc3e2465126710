// Package avoided has second locks that the first one's holder steers clear of.
package avoided

import (
	"context"
	"sync"
)

type Kiosk struct {
	mu     sync.Mutex
	ticket string
	sold   int
}

func (k *Kiosk) Sold() int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.sold
}

func unlocked(mu *sync.Mutex, f func()) {
	mu.Unlock()
	defer mu.Lock()
	f()
}

func (k *Kiosk) Count() (n int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	unlocked(&k.mu, func() { n = k.Sold() })
	return n
}

// The request brings its own ticket, so it does not ask for one.
func (k *Kiosk) Ticket() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.ticket = k.request(map[string]string{"ticket": "new"})
	return k.ticket
}

func (k *Kiosk) request(form map[string]string) string {
	if _, ok := form["ticket"]; !ok {
		return k.Ticket()
	}
	return form["ticket"]
}

type Till struct{ cash int }

func (k *Kiosk) book(till *Till) {
	if till == nil {
		k.mu.Lock()
		defer k.mu.Unlock()
	}
	k.sold++
}

func (k *Kiosk) Book() { k.book(nil) }

func (k *Kiosk) Sell(open func() *Till) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.book(open())
}

func (k *Kiosk) Refund() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.book(nil) // want `k.book locks k.mu while it is already locked`
}

type inner struct{}

func (k *Kiosk) Send(ctx context.Context) { k.deliver(ctx) }

func (k *Kiosk) deliver(ctx context.Context) {
	if ctx.Value(inner{}) == nil {
		k.Sold()
	}
}

// The condition lies three calls down, and may well be meant for this caller.
func (k *Kiosk) Renew(ctx context.Context) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.Send(context.WithValue(ctx, inner{}, true))
}

type options struct{ held bool }

func (k *Kiosk) Reset(set ...func(*options)) {
	if k == nil {
		return
	}
	var o options
	for _, f := range set {
		f(&o)
	}
	if !o.held {
		k.mu.Lock()
		defer k.mu.Unlock()
	}
	k.sold = 0
}

func (k *Kiosk) Shut() {
	if k == nil {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.Reset(func(o *options) { o.held = true })
}

// Only the first round locks.
func (k *Kiosk) Load(next func() bool) {
	for round := 0; next(); {
		if round++; round == 1 {
			k.mu.Lock()
			defer k.mu.Unlock()
		}
		k.sold++
	}
}

var current *Kiosk

func open()   { current = new(Kiosk) }
func freeze() { current.mu.Lock() }

// Each round has another kiosk.
func Rehearse() {
	for range 3 {
		open()
		freeze()
	}
}

// The calls after the first are never reached, so they are one finding.
func (k *Kiosk) Audit() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	first := k.Sold() // want `k.Sold locks k.mu`
	second := k.Sold()
	return first == second
}

func (k *Kiosk) Peek(cache map[string]int) int {
	if _, ok := cache["sold"]; ok {
		return 0
	}
	return k.Sold()
}
