// Package results has state whose timing only other packages know.
package results

import (
	"slices"
	"sync"
)

// A Harvest is filled by workers, and read by whoever has waited for them.
type Harvest struct {
	mu    sync.Mutex
	Crops map[string]int
}

func (h *Harvest) Reap(fields []string, wg *sync.WaitGroup) {
	for _, field := range fields {
		wg.Go(func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.Crops[field]++
		})
	}
}

func (h *Harvest) Total() (total int) {
	for _, crop := range h.Crops {
		total += crop
	}
	return total
}

// A Guestbook shares its host's mutex, which the host holds to call Has.
type Guestbook struct {
	mu    *sync.Mutex
	names map[string]bool
}

func NewGuestbook(mu *sync.Mutex) *Guestbook { return &Guestbook{mu: mu, names: map[string]bool{}} }

func (g *Guestbook) Sign(name string) {
	go func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.names[name] = true
	}()
}

func (g *Guestbook) Has(name string) bool { return g.names[name] }

type Larder struct {
	mu   sync.Mutex
	Jars map[string]int
}

func (l *Larder) Stock(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.Jars[name]++
}

func (l *Larder) Watch(names <-chan string, counts chan<- int) {
	go func() {
		for name := range names {
			counts <- l.Jars[name] // want `l.Jars is read without Larder.mu`
		}
	}()
}

type Queue struct {
	mu      sync.Mutex
	waiting []string
}

func (q *Queue) Sort() {
	go func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		slices.Sort(q.waiting)
	}()
}

func (q *Queue) Waiting() []string {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.waiting // want `Waiting returns the slice Queue.waiting itself`
}
