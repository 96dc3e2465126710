// Package unshown has exported functions that nothing shows to run beside the others.
package unshown

import (
	"sync"
	"time"
)

type Glossary struct {
	mu    sync.Mutex
	terms map[string]string
}

func (g *Glossary) Define(term, meaning string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.terms[term] = meaning
}
func (g *Glossary) Drop(term string)        { g.mu.Lock(); defer g.mu.Unlock(); delete(g.terms, term) }
func (g *Glossary) Look(term string) string { g.mu.Lock(); defer g.mu.Unlock(); return g.terms[term] }
func (g *Glossary) Size() int               { g.mu.Lock(); defer g.mu.Unlock(); return len(g.terms) }

// With fills a glossary that is being built.
func (g *Glossary) With(term, meaning string) *Glossary {
	g.terms[term] = meaning
	return g
}

type Tally struct {
	mu    sync.Mutex
	votes map[string]int
}

func (t *Tally) Vote(name string)   { t.mu.Lock(); defer t.mu.Unlock(); t.votes[name]++ }
func (t *Tally) Strike(name string) { t.mu.Lock(); defer t.mu.Unlock(); delete(t.votes, name) }
func (t *Tally) Of(name string) int { t.mu.Lock(); defer t.mu.Unlock(); return t.votes[name] }
func (t *Tally) Names() int         { t.mu.Lock(); defer t.mu.Unlock(); return len(t.votes) }

// Won is a later stage's business, and no part of what a Tally promises.
func Won(t *Tally, name string) bool { return t.votes[name] > 1 }

type Beacon struct {
	mu     sync.Mutex
	colour string
}

func (b *Beacon) Flash(tick <-chan time.Time, show func(string)) {
	go func() {
		for range tick {
			b.mu.Lock()
			show(b.colour)
			b.mu.Unlock()
		}
	}()
}

func (b *Beacon) Warn()  { b.mu.Lock(); defer b.mu.Unlock(); b.colour = "red" }
func (b *Beacon) Clear() { b.mu.Lock(); defer b.mu.Unlock(); b.colour = "green" }

// Paint has time to run while the beacon is still dark.
func (b *Beacon) Paint(colour string) { b.colour = colour }

// Both locks are held at each write, and the nearer one is the map's.
type Dock struct {
	crane, berthMu sync.Mutex
	berths         map[string]bool
}

func (d *Dock) moor(name string) {
	d.berthMu.Lock()
	defer d.berthMu.Unlock()
	d.berths[name] = true
}

func (d *Dock) castOff(name string) {
	d.berthMu.Lock()
	defer d.berthMu.Unlock()
	delete(d.berths, name)
}

func (d *Dock) Work(arrivals <-chan string) {
	go func() {
		for name := range arrivals {
			d.crane.Lock()
			d.moor(name)
			d.castOff(name)
			d.crane.Unlock()
		}
	}()
}

func (d *Dock) Has(name string) bool {
	return d.berths[name] // want `d.berths is read without Dock.berthMu`
}

// Peek is only for tests.
func (d *Dock) Peek(name string) bool { return d.berths[name] }

type Mishap struct {
	mu    sync.Mutex
	notes map[string]string
}

func (m *Mishap) Error() string { return "mishap" }

func (m *Mishap) note(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.notes[text] = text
}

func Attempt(failed chan<- error) {
	go func() {
		m := &Mishap{notes: map[string]string{}}
		m.note("again")
		failed <- m
	}()
}

func Explain(err error) string { return err.(*Mishap).notes["again"] }

type Relay struct {
	mu   sync.Mutex
	legs []func()
}

func (r *Relay) Enter(leg func()) { r.legs = append(r.legs, leg) }

func (r *Relay) Start() {
	for range r.legs {
		go r.run()
	}
}

func (r *Relay) run() {
	r.mu.Lock()
	leg := r.legs[0]
	r.legs = r.legs[1:]
	r.mu.Unlock()
	leg()
}

func (r *Relay) Abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.legs = nil
}

func (r *Relay) Left() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.legs)
}

type Index struct {
	mu    sync.Mutex
	pages map[string]int
}

func (x *Index) Put(word string)      { x.mu.Lock(); defer x.mu.Unlock(); x.pages[word]++ }
func (x *Index) Page(word string) int { x.mu.Lock(); defer x.mu.Unlock(); return x.pages[word] }
func (x *Index) Words() int           { x.mu.Lock(); defer x.mu.Unlock(); return len(x.pages) }

func (x *Index) Set(word string, page int) {
	x.pages[word] = page // want `x.pages is written without`
}
