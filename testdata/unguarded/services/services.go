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

type Config struct{ name string }

var (
	configMu sync.Mutex
	config   *Config
)

func current() *Config {
	if config != nil { // want `config is read without`
		return config
	}
	configMu.Lock()
	defer configMu.Unlock()
	if config == nil {
		config = &Config{}
	}
	return config
}

func Serve(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, current().name) }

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

type Heater struct {
	mu     sync.Mutex
	target int
}

func NewHeater(tick <-chan time.Time, heat func(int)) *Heater {
	h := new(Heater)
	go func() {
		for range tick {
			heat(h.Target())
		}
	}()
	return h
}

func (h *Heater) Target() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.target
}

func (h *Heater) Set(target int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.target = target
}

func (h *Heater) Off() {
	h.target = 0 // want `h.target is written without`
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

type Link struct {
	mu       sync.Mutex
	failures int
}

func (l *Link) send(write func() error) {
	l.mu.Lock()
	blocked := l.failures > 3
	l.mu.Unlock()
	if !blocked && write() != nil {
		l.failures++ // want `l.failures is \w+ without`
	}
}

func (l *Link) Reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.failures = 0
}

func (l *Link) SendAll(writes []func() error) {
	for _, write := range writes {
		go l.send(write)
	}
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

type Index struct {
	mu    sync.Mutex
	words map[string]int
}

type View struct{ index *Index }

func (x *Index) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.words[r.URL.Path]++
}

func (x *Index) Drop(word string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	delete(x.words, word)
}

func (x *Index) Read(f func(View)) {
	x.mu.Lock()
	defer x.mu.Unlock()
	f(View{x})
}

// A view is handed out only inside Read.
func (v View) Count(word string) int { return v.index.words[word] }
