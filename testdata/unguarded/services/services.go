package services

import (
	"container/list"
	"fmt"
	"log"
	"maps"
	"net/http"
	"sync"
	"time"
)

type Queue struct {
	mu   sync.Mutex
	jobs []int
}

func (q *Queue) Push(job int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = append(q.jobs, job)
}

func (q *Queue) pop() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = q.jobs[1:]
}

func (q *Queue) Start(tick <-chan time.Time) {
	go func() {
		for range tick {
			q.pop()
		}
	}()
}

func (q *Queue) Len() int {
	return len(q.jobs) // want `q.jobs is read without`
}

type Gate struct {
	mu     sync.Mutex
	inside int
}

func (g *Gate) ServeHTTP(http.ResponseWriter, *http.Request) {
	g.mu.Lock()
	g.inside++
	g.mu.Unlock()
	defer func() {
		g.inside-- // want `g.inside is \w+ without`
	}()
}

func (g *Gate) Inside() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.inside
}

type Progress struct {
	mu   sync.Mutex
	done int
}

func (p *Progress) Step() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
}

func (p *Progress) Done() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.done
}

func (p *Progress) String() string {
	return fmt.Sprint(p.done, " done") // want `p.done is read without`
}

func Track(p *Progress) {
	for range 3 {
		go p.Step()
	}
	log.Print(p)
}

var seen = struct {
	sync.Mutex
	ids map[int]bool
}{ids: map[int]bool{}}

func mark(id int) {
	seen.Lock()
	defer seen.Unlock()
	seen.ids[id] = true
}

func Unmark(id int) {
	seen.Lock()
	defer seen.Unlock()
	delete(seen.ids, id)
}

func MarkAll(ids []int) int {
	for _, id := range ids {
		go mark(id)
	}
	return len(seen.ids) // want `seen.ids is read without`
}

type Backlog struct {
	mu    sync.Mutex
	items *list.List
}

func (b *Backlog) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.items.PushBack(r.URL.Path)
}

func (b *Backlog) Pop() any {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.items.Remove(b.items.Front())
}

func (b *Backlog) Urgent(item string) {
	b.items.PushFront(item) // want `b.items is written without`
}

type Future struct {
	mu    sync.Mutex
	done  chan struct{}
	tries int
}

func Start(try func() bool) *Future {
	f := &Future{done: make(chan struct{})}
	go func() {
		defer close(f.done)
		for !try() {
			f.mu.Lock()
			f.tries++
			f.mu.Unlock()
		}
	}()
	return f
}

func (f *Future) SoFar() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.tries
}

// The writer has finished once done is closed.
func (f *Future) Tries() int {
	<-f.done
	return f.tries
}

type Roll struct {
	mu, writeMu sync.Mutex
	names       map[string]bool
}

// Writers hold both locks, so either is enough to read.
func (r *Roll) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	r.writeMu.Lock()
	defer r.writeMu.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names[req.URL.Path] = true
}

func (r *Roll) Has(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.names[name]
}

func (r *Roll) Len() int {
	r.writeMu.Lock()
	defer r.writeMu.Unlock()
	return len(r.names)
}

type Tags struct {
	mu  sync.Mutex
	all map[string]bool
}

func (t *Tags) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.all[r.URL.Path] = true
}

func (t *Tags) clone() *Tags {
	t.mu.Lock()
	defer t.mu.Unlock()
	return &Tags{all: maps.Clone(t.all)}
}

// Nobody else has the clone.
func (t *Tags) With(tag string) *Tags {
	c := t.clone()
	c.all[tag] = true
	return c
}

type Ledger struct {
	mu   sync.Mutex
	sums map[string]int
}

type Entry struct{ ledger *Ledger }

func (l *Ledger) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sums[r.URL.Path]++
}

func (l *Ledger) Sum(name string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sums[name]
}

func (l *Ledger) Begin() *Entry {
	l.mu.Lock()
	return &Entry{ledger: l}
}

// An entry exists only while the lock is held.
func (e *Entry) Add(name string) { e.ledger.sums[name]++ }

func (e *Entry) End() { e.ledger.mu.Unlock() }
