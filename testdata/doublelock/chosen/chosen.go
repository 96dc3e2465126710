// Package chosen calls, under the lock, functions that lock only for other arguments or other objects.
package chosen

import (
	"context"
	"errors"
	"io"
	"log"
	"sync"
)

type phase int

const (
	boiling phase = iota
	poured
	spilt
)

type brew struct {
	minutes int
	weigh   bool
}

type (
	lift   struct{}
	refill struct{}
	heldBy struct{}
)

type Kettle struct {
	mu            sync.Mutex
	water         int
	before, after *chores
	spout         io.Writer
	lid           *lid
}

func (k *Kettle) Water() int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.water
}

func (k *Kettle) String() string { return string(rune(k.Water())) }

func (k *Kettle) enter(p phase) {
	switch p {
	case poured, spilt:
		k.Water()
	}
}

func (k *Kettle) steep(b brew) {
	if b.weigh {
		k.Water()
	}
}

func (k *Kettle) handle(event any) {
	switch event.(type) {
	case lift:
		k.water--
	case refill:
		k.Water() // want `already locked`
	}
}

func (k *Kettle) react(event any) {
	if _, ok := event.(refill); ok {
		k.Water()
	}
}

func (k *Kettle) rinse(flags int) {
	if flags&2 != 0 {
		k.Water()
	}
}

func (k *Kettle) fail(err error) {
	if errors.Is(err, io.EOF) {
		k.Water()
	}
}

func (k *Kettle) drip(ctx context.Context) {
	if ctx.Value(heldBy{}) == nil {
		k.Water()
	}
}

func (k *Kettle) Boil(ctx context.Context, prefix string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.enter(boiling)
	k.steep(brew{minutes: 3})
	k.react(lift{})
	k.rinse(1)
	k.fail(io.ErrShortWrite)
	k.drip(context.WithValue(ctx, heldBy{}, true))
	log.Printf(prefix+" %p", k)
}

func (k *Kettle) relay(p phase) { k.enter(p) }

func (k *Kettle) Reheat() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.relay(boiling)
}

// Here the event may be any.
func (k *Kettle) Handle(event any) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.handle(event)
}

func (k *Kettle) say(text string) {
	if _, err := io.WriteString(k.spout, text); err != nil {
		k.Water() // want `already locked`
	}
}

// The branch depends on the writer, whatever the argument.
func (k *Kettle) Whistle() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.say("ready")
}

type chores struct{ list []func() }

func (c *chores) add(chore func()) { c.list = append(c.list, chore) }

func (c *chores) do() {
	for _, chore := range c.list {
		chore()
	}
}

func (k *Kettle) Plan() { k.after.add(func() { k.Water() }) }

func (k *Kettle) Pour() {
	k.mu.Lock()
	k.before.do()
	k.mu.Unlock()
	k.after.do()
}

type lid struct {
	mu   sync.Mutex
	shut bool
}

func (l *lid) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.shut = true
}

func (k *Kettle) replaceLid() { k.lid = new(lid) }

func (k *Kettle) Mend() {
	old := k.lid
	old.mu.Lock()
	defer old.mu.Unlock()
	k.replaceLid()
	k.lid.close()
}

type Menu struct {
	mu     sync.Mutex
	base   *fallback
	prices map[string]int
}

type fallback struct{ to *Menu }

func (m *Menu) Seasonal() *Menu { return &Menu{base: &fallback{to: m}} }

func (m *Menu) Price(dish string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	if price, ok := m.prices[dish]; ok || m.base == nil {
		return price
	}
	return m.base.to.Price(dish)
}

// One mistake, made twice, is one finding.
func (k *Kettle) Top(limit int) int {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.Water() > limit { // want `already locked`
		return k.Water()
	}
	return limit
}

func (k *Kettle) Report() (readings []int) {
	for _, gauge := range []string{"heat", "water"} {
		if gauge == "water" {
			k.mu.Lock()
			defer k.mu.Unlock()
			readings = append(readings, k.water)
		}
	}
	return readings
}
