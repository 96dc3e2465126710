// Package resting has methods that were written for an object at rest.
package resting

import "sync"

type page struct{ verbose bool }

type Binder struct {
	mu    sync.Mutex
	pages map[int]*page
}

func (b *Binder) Add(n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pages[n] = &page{}
}

func (b *Binder) Tear(n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.pages, n)
}

func (b *Binder) Len() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.pages)
}

func (b *Binder) Has(n int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.pages[n] != nil
}

func (b *Binder) Verbose(on bool) {
	for _, p := range b.pages {
		p.verbose = on
	}
}

type Station struct {
	mu    sync.Mutex
	links map[string]int
}

func (s *Station) Link(to string, cost int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.links[to] = cost
}

func (s *Station) Unlink(to string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.links, to)
}

func (s *Station) Cost(to string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.links[to]
}

func (s *Station) Degree() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.links)
}

type Network struct{ stations []*Station }

func (n *Network) Dump(write func(string, int)) {
	for _, station := range n.stations {
		for to, cost := range station.links {
			write(to, cost)
		}
	}
}
