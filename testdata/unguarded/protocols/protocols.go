// Package protocols has unlocked uses that something other than the lock keeps safe.
package protocols

import (
	"sync"
	"sync/atomic"
	"testing"
)

// The goroutine that reads is the one that writes.
type Atlas struct {
	mu    sync.Mutex
	pages map[string]int
}

func (a *Atlas) Add(name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.pages[name]++
}

func (a *Atlas) Follow(names <-chan string) {
	go func() {
		for name := range names {
			if a.pages[name] == 0 {
				a.Add(name)
			}
		}
	}()
}

// The map is swapped out before it is read.
var (
	binsMu sync.Mutex
	bins   [4]map[string]int
)

func Drop(bin int, item string) {
	binsMu.Lock()
	defer binsMu.Unlock()
	bins[bin][item]++
}

func Empty(each func(string)) {
	go func() {
		for i := range bins {
			binsMu.Lock()
			full := bins[i]
			bins[i] = map[string]int{}
			binsMu.Unlock()
			for item := range full {
				each(item)
			}
		}
	}()
}

// Codecs are registered before anything starts.
var (
	codecsMu sync.Mutex
	codecs   = map[string]func(){}
)

func RegisterCodec(name string, decode func()) {
	codecsMu.Lock()
	defer codecsMu.Unlock()
	codecs[name] = decode
}

func Decode(names <-chan string) {
	go func() {
		for name := range names {
			codecs[name]()
		}
	}()
}

type Choir struct {
	mu                  sync.Mutex
	voices              map[string]int
	parts, seats, robes map[string]int
	over                bool
	encores             int    // guarded by mu
	hall                string // guarded by mu
}

func (c *Choir) Listen(names <-chan string) {
	go func() {
		for name := range names {
			c.Join(name)
		}
	}()
}

func (c *Choir) Join(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.over {
		c.voices[name] = c.Size()
		c.parts[name], c.seats[name], c.robes[name] = 1, 2, 3
		c.encores++
	}
}

func (c *Choir) Leave(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.voices, name)
}

func (c *Choir) Has(name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.voices[name] > 0
}

// Join shows what its callers hold.
func (c *Choir) Size() int { return len(c.parts) }

// No one joins once it is over.
func (c *Choir) Dismiss(thank func(string)) {
	c.mu.Lock()
	c.over = true
	c.mu.Unlock()
	for name := range c.seats {
		thank(name)
	}
}

func Check(t *testing.T, c *Choir) {
	if len(c.robes) == 0 {
		t.Fail()
	}
}

// Encores is settled after the concert.
func (c *Choir) Encores() int { return c.encores }

// Voices returns the map itself. Callers must synchronize their use of it.
func (c *Choir) Voices() map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.voices
}

func (c *Choir) InitHall(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hall = name
}

func (c *Choir) Hall() string { return c.hall }

// Other packages are meant to take Mu.
type Roll struct {
	Mu    sync.Mutex
	Names map[string]bool
}

func (r *Roll) Watch(names <-chan string) {
	go func() {
		for name := range names {
			r.Mu.Lock()
			r.Names[name] = true
			r.Mu.Unlock()
		}
	}()
}

func (r *Roll) Len() int { return len(r.Names) }

type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) total() (n int) {
	for _, count := range t.counts {
		n += count
	}
	return n
}

// The swap takes the tally out of use.
type Meter struct{ current atomic.Pointer[tally] }

func (m *Meter) Count(name string) {
	t := m.current.Load()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[name]++
}

func (m *Meter) Report(to chan<- int) {
	go func() { to <- m.current.Swap(&tally{counts: map[string]int{}}).total() }()
}

type Tariff struct {
	mu     sync.Mutex
	prices map[string]int
}

func (t *Tariff) Price(item string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.prices[item]
}

func (t *Tariff) Raise(item string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.prices[item]++
}

// Nothing excuses this one.
func (t *Tariff) Track(lists <-chan map[string]int) {
	go func() {
		for list := range lists {
			t.prices = list // want `t.prices is written without Tariff.mu`
		}
	}()
}
