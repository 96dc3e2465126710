// Package bare has uses without a lock that nothing in it can overlap.
package bare

import (
	"sync"
	"testing"
)

// A Stack leaves its mutex to those who use it.
type Stack struct {
	mu    sync.Mutex
	items []int
}

func (s *Stack) Put(n int) { s.items = append(s.items, n) }
func (s *Stack) Drop()     { s.items = s.items[1:] }
func (s *Stack) Top() int  { return s.items[0] }

func Churn(s *Stack, numbers chan int) {
	go func() {
		for n := range numbers {
			s.mu.Lock()
			s.Put(n)
			s.Drop()
			s.mu.Unlock()
		}
	}()
}

type Rig struct {
	t     *testing.T
	mu    sync.Mutex
	nodes []string // guarded by mu
}

func (r *Rig) Grow(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.nodes = append(r.nodes, name)
}

func (r *Rig) Expect(n int) {
	if len(r.nodes) != n {
		r.t.Fail()
	}
}

type Tally struct {
	mu       sync.Mutex
	detailed bool
	counts   map[string]int
}

func (t *Tally) Watch(words chan string) {
	if t.detailed {
		go t.each(words)
	}
	if !t.detailed {
		go t.total(words)
	}
}

func (t *Tally) each(words chan string) {
	for word := range words {
		t.mu.Lock()
		t.counts[word]++
		t.mu.Unlock()
		println(t.counts[word])
	}
}

func (t *Tally) total(words chan string) {
	for range words {
		t.mu.Lock()
		t.counts[""]++
		t.mu.Unlock()
		println(t.counts[""])
	}
}

// A Page is locked by whoever has put it in a book.
type Page struct {
	mu    sync.Mutex
	notes int
	words map[string]int // guarded by mu
}

func (p *Page) Lock()   { p.mu.Lock() }
func (p *Page) Unlock() { p.mu.Unlock() }

func (p *Page) Count(word string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.words[word]
}

func (p *Page) Title() int { return p.words["title"] }

func Annotate(p *Page, word string) {
	p.Lock()
	defer p.Unlock()
	p.words[word]++
	p.notes++
}

func Fill(p *Page, words chan string) {
	go func() {
		for word := range words {
			Annotate(p, word)
		}
	}()
}
