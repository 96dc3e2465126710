package state

import (
	"bytes"
	"container/list"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fixtures/rlockwrite/mru"
)

var (
	routesMu sync.RWMutex
	routes   = map[string]string{}
)

func Route(path string) string {
	routesMu.RLock()
	defer routesMu.RUnlock()
	return routes[path]
}

func Register(path, target string) {
	routesMu.RLock()
	defer routesMu.RUnlock()
	routes[path] = target // want `routes is written while routesMu is only read-locked`
}

type Recent[K comparable] struct {
	sync.RWMutex
	order *list.List
	index map[K]*list.Element
}

func (r *Recent[K]) Add(key K) {
	r.Lock()
	defer r.Unlock()
	r.index[key] = r.order.PushFront(key)
}

func (r *Recent[K]) Touch(key K) {
	r.RLock()
	defer r.RUnlock()
	r.order.MoveToFront(r.index[key]) // want `r.order is written`
}

type Balancer struct {
	mu       sync.RWMutex
	backends []string
	next     int
}

func (b *Balancer) Set(backends []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.backends = backends
}

func (b *Balancer) Pick() string {
	b.mu.RLock()
	defer b.mu.RUnlock()
	b.next++ // want `b.next is written`
	return b.backends[b.next%len(b.backends)]
}

type Doc struct {
	mu    sync.RWMutex
	lines []string
	text  string
}

func (d *Doc) Append(line string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lines, d.text = append(d.lines, line), ""
}

func (d *Doc) Text() string {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if d.text == "" {
		d.text = strings.Join(d.lines, "\n") // want `d.text is written`
	}
	return d.text
}

type Pipe struct {
	mu  sync.RWMutex
	buf bytes.Buffer
}

func (p *Pipe) Write(b []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.buf.Write(b)
}

func (p *Pipe) Read(b []byte) (int, error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.buf.Read(b) // want `p.buf is written`
}

func Tally(words []string) map[string]int {
	counts := map[string]int{}
	var mu sync.RWMutex
	var wg sync.WaitGroup
	for _, word := range words {
		wg.Go(func() {
			mu.RLock()
			defer mu.RUnlock()
			counts[word]++ // want `counts is written`
		})
	}
	wg.Wait()
	return counts
}

type Names struct {
	mu     sync.RWMutex
	recent mru.List
}

func (n *Names) Add(name string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.recent.Add(name)
}

func (n *Names) Use(name string) bool {
	n.mu.RLock()
	defer n.mu.RUnlock()
	return n.recent.Find(name) // want `is written while n.mu is only read-locked`
}

// Len only reads.
func (n *Names) Len() int {
	n.mu.RLock()
	defer n.mu.RUnlock()
	return n.recent.Len()
}

type Stats struct {
	mu     sync.RWMutex
	name   string
	reads  atomic.Int64
	lastMu sync.Mutex
	last   time.Time
	once   sync.Once
	upper  string
}

func (s *Stats) Rename(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.name = name
}

// Each write has a protection of its own.
func (s *Stats) Name() string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.reads.Add(1)
	s.lastMu.Lock()
	s.last = time.Now()
	s.lastMu.Unlock()
	s.once.Do(func() { s.upper = strings.ToUpper(s.name) })
	return s.name
}

type Cursor struct {
	closeMu sync.RWMutex
	closed  bool
	row     int
}

// The read lock only holds off Close; one goroutine uses a cursor.
func (c *Cursor) Next() bool {
	c.closeMu.RLock()
	defer c.closeMu.RUnlock()
	c.row++
	return !c.closed
}

func (c *Cursor) Close() {
	c.closeMu.Lock()
	defer c.closeMu.Unlock()
	c.closed = true
}

type Tape struct {
	mu     sync.RWMutex
	offset int
}

// Advance must be externally synchronized.
func (t *Tape) Advance() {
	t.mu.RLock()
	defer t.mu.RUnlock()
	t.offset++
}

func (t *Tape) Rewind() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.offset = 0
}

type Slots struct {
	mu     sync.RWMutex
	counts []int
}

// Each worker has its own slot, and Grow excludes them all.
func (s *Slots) Inc(worker int) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.counts[worker]++
}

func (s *Slots) Grow() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.counts = append(s.counts, 0)
}
