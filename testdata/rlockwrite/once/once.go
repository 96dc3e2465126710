// Package once has writes under a read lock that are one finding, or none.
package once

import (
	"sync"
	"sync/atomic"

	"fixtures/rlockwrite/once/fares"
)

type Tour struct {
	mu      sync.RWMutex
	guests  atomic.Int32
	goodbye chan struct{}
	stops   route
}

func (t *Tour) Begin() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.goodbye, t.stops.length = make(chan struct{}), 0
}

// Only the last guest gets as far as the write.
func (t *Tour) Leave() {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if t.guests.Add(-1) != 0 {
		return
	}
	close(t.goodbye)
	t.goodbye = nil
}

type route struct {
	legs   []int
	length int
}

func (r *route) Measure() int {
	r.length = len(r.legs)
	return r.length
}

func (t *Tour) Length() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.stops.Measure() // want `t.stops.length is written`
}

// This reaches the same write.
func (t *Tour) IsLong() bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.stops.Measure() > 10
}

type Bus struct {
	mu       sync.RWMutex
	scrapped bool
	driver   *string
}

func (b *Bus) Scrap() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.scrapped = true
}

// The lock holds off Scrap. The driver is chosen before anyone asks.
func (b *Bus) StartService() {
	b.mu.RLock()
	defer b.mu.RUnlock()
	b.driver = new(string)
	go b.drive()
}

func (b *Bus) drive() {
	b.mu.RLock()
	defer b.mu.RUnlock()
	println(b.driver, b.scrapped)
}

type Roster interface {
	RLock()
	RUnlock()
	Names() []string
}

// The roster's lock is for the roster.
type Guide struct {
	roster  Roster
	greeted map[string]bool
}

func (g *Guide) Greet() {
	g.roster.RLock()
	defer g.roster.RUnlock()
	for _, name := range g.roster.Names() {
		g.greeted[name] = true
	}
}

type Board struct {
	mu            sync.RWMutex
	stamp, notice int
}

func (b *Board) refresh() {
	b.stamp++ // want `b.stamp is written`
	b.notice++
}

func (b *Board) Stamp() int {
	b.mu.RLock()
	defer b.mu.RUnlock()
	b.refresh()
	return b.stamp
}

func (b *Board) Notice() int {
	b.mu.RLock()
	defer b.mu.RUnlock()
	b.refresh()
	return b.notice
}

type Booking struct {
	mu   sync.RWMutex
	fare fares.Fare
}

func (b *Booking) Code() [4]byte {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.fare.Code()
}
