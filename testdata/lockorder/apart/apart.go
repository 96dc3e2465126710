// Package apart has opposite orders that never meet.
package apart

import (
	"sort"
	"sync"
)

type Pan struct {
	mu   sync.Mutex
	heat int
}

type Stove struct {
	mu   sync.Mutex
	pans map[string]*Pan
	used int
}

func (s *Stove) Cool() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, pan := range s.pans {
		pan.mu.Lock()
		pan.heat = 0
		pan.mu.Unlock()
	}
}

// Cool no longer finds a pan that was taken off.
func (s *Stove) TakeOff(name string) {
	s.mu.Lock()
	pan := s.pans[name]
	delete(s.pans, name)
	s.mu.Unlock()

	pan.mu.Lock()
	defer pan.mu.Unlock()
	s.mu.Lock()
	s.used += pan.heat
	s.mu.Unlock()
}

type Rack struct{ pans []*Pan }

func (r *Rack) Sort() {
	sort.Slice(r.pans, func(i, j int) bool {
		r.pans[i].mu.Lock()
		defer r.pans[i].mu.Unlock()
		r.pans[j].mu.Lock()
		defer r.pans[j].mu.Unlock()
		return r.pans[i].heat != r.pans[j].heat
	})
}

type Clerk struct{ in, out sync.Mutex }

// One goroutine does both.
func NewClerk(jobs <-chan bool) *Clerk {
	c := new(Clerk)
	go c.work(jobs)
	return c
}

func (c *Clerk) work(jobs <-chan bool) {
	for incoming := range jobs {
		if incoming {
			c.receive()
		} else {
			c.send()
		}
	}
}

func (c *Clerk) receive() {
	c.in.Lock()
	defer c.in.Unlock()
	c.out.Lock()
	defer c.out.Unlock()
}

func (c *Clerk) send() {
	c.out.Lock()
	defer c.out.Unlock()
	c.in.Lock()
	defer c.in.Unlock()
}

type queue struct {
	mu    sync.Mutex
	items []int
}

func (q *queue) push(item int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = append(q.items, item)
}

func (q *queue) each(f func(int)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, item := range q.items {
		f(item)
	}
}

// The two queues are two locks.
type Office struct {
	mu            sync.Mutex
	waiting, done *queue
	total         int
}

func NewOffice() *Office { return &Office{waiting: new(queue), done: new(queue)} }

func (o *Office) Finish(item int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.done.push(item)
}

func (o *Office) Tally() {
	o.waiting.each(func(item int) {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.total += item
	})
}

type Shelf interface {
	Count() int
	Name() string
}

type plain struct{ n int }

func (p *plain) Count() int   { return p.n }
func (p *plain) Name() string { return "plain" }

type remote struct{ store *Store }

func (r *remote) Name() string { return "remote" }
func (r *remote) Count() int {
	registry.Lock()
	defer registry.Unlock()
	return 0
}

var registry sync.Mutex

type Store struct {
	mu    sync.Mutex
	local sync.Map
}

func (s *Store) Add()         { s.local.Store(1, Shelf(&plain{})) }
func (s *Store) Proxy() Shelf { return &remote{s} }

// Nothing shows that a proxy is ever among the store's own shelves.
func (s *Store) Count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	shelf, _ := s.local.Load(1)
	return shelf.(Shelf).Count()
}

func (s *Store) Enlist() {
	registry.Lock()
	defer registry.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
}

type base struct {
	mu sync.Mutex
	on bool
}

func (b *base) running() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.on
}

// A pump's base is not a valve's, though the fields have one name.
type Valve struct{ life base }

type Pump struct {
	life  base
	mu    sync.Mutex
	valve Valve
}

func (p *Pump) Prime() {
	p.life.mu.Lock()
	defer p.life.mu.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
}

func (p *Pump) Flowing() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.valve.life.running()
}
