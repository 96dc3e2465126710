package services

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net/http"
	"sort"
	"sync"
	"sync/atomic"
)

type Cache struct {
	mu      sync.Mutex
	items   map[string]int
	OnEvict func(string)
}

func (c *Cache) Len() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.items)
}

func (c *Cache) Evict(key string) {
	c.mu.Lock()
	delete(c.items, key)
	c.OnEvict(key)
	c.mu.Unlock()
}

func NewCache() *Cache {
	c := &Cache{items: map[string]int{}}
	c.OnEvict = func(key string) {
		log.Print(key, c.Len()) // want `already locked`
	}
	return c
}

type state interface{ enter(*Machine) }

type idle struct{}

func (idle) enter(m *Machine) {
	m.Reset() // want `already locked`
}

type Machine struct {
	mu    sync.Mutex
	state state
	steps int
}

func (m *Machine) reset() { m.steps = 0 }

func (m *Machine) Reset() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.reset()
}

func (m *Machine) Stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.state = idle{}
	m.state.enter(m)
}

type Journal struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (j *Journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.buf.Write(p)
}

func (j *Journal) Rotate() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.buf.Reset()
	fmt.Fprintln(j, "rotated") // want `already locked`
}

type Ranking struct {
	mu     sync.RWMutex
	scores []int
}

func (r *Ranking) Len() int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return len(r.scores)
}

func (r *Ranking) Less(i, j int) bool { return r.scores[i] < r.scores[j] }
func (r *Ranking) Swap(i, j int)      { r.scores[i], r.scores[j] = r.scores[j], r.scores[i] }

func (r *Ranking) Sort() {
	r.mu.Lock()
	defer r.mu.Unlock()
	sort.Sort(r) // want `already locked`
}

type Conn struct {
	mu     sync.Mutex
	w      io.Writer
	once   sync.Once
	closed bool
}

func (c *Conn) Close() {
	c.once.Do(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.closed = true
	})
}

func (c *Conn) Send(p []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, err := c.w.Write(p); err != nil {
		c.Close() // want `already locked`
	}
}

type registry struct {
	mu    sync.Mutex
	names []string
}

var instance = &registry{}

func defaultRegistry() *registry { return instance }

func (r *registry) add(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names = append(r.names, name)
}

func Register(name string) { defaultRegistry().add(name) }

func Reset() {
	instance.mu.Lock()
	instance.names = nil
	Register("builtin") // want `already locked`
	instance.mu.Unlock()
}

type Words struct {
	mu     sync.Mutex
	loaded bool
	all    []string
}

func (w *Words) Load() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.load()
}

func (w *Words) load() { w.all, w.loaded = []string{"a"}, true }

func (w *Words) ensure() {
	if !w.loaded {
		w.Load() // want `already locked`
	}
}

func (w *Words) First() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ensure()
	return w.all[0]
}

type Batcher[T any] struct {
	mu    sync.Mutex
	batch []T
	limit int
}

func (b *Batcher[T]) Flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.batch = nil
}

func (b *Batcher[T]) Add(v T) {
	b.mu.Lock()
	b.batch = append(b.batch, v)
	if len(b.batch) >= b.limit {
		b.Flush() // want `already locked`
	}
	b.mu.Unlock()
}

type Memo struct {
	mu    sync.RWMutex
	known map[int]int
}

func (m *Memo) Square(n int) int {
	m.mu.RLock()
	v, ok := m.known[n]
	if !ok {
		m.mu.Lock() // want `already read-locked`
		v = n * n
		m.known[n] = v
		m.mu.Unlock()
	}
	m.mu.RUnlock()
	return v
}

func Fib(n int) int {
	var mu sync.Mutex
	known := map[int]int{0: 0, 1: 1}
	var fib func(int) int
	fib = func(n int) int {
		mu.Lock()
		defer mu.Unlock()
		if v, ok := known[n]; ok {
			return v
		}
		return fib(n-1) + 1 // want `already locked`
	}
	return fib(n)
}

type Task struct {
	mu      sync.Mutex
	running bool
}

func (t *Task) Run(work func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running = true
	defer func() { // want `already locked`
		t.mu.Lock()
		t.running = false
		t.mu.Unlock()
	}()
	work()
}

type Queue struct {
	mu     sync.Mutex
	filled *sync.Cond
	items  []int
}

func NewQueue() *Queue {
	q := new(Queue)
	q.filled = sync.NewCond(&q.mu)
	return q
}

func (q *Queue) Pop() int {
	q.mu.Lock()
	for len(q.items) == 0 {
		q.filled.Wait()
	}
	q.mu.Lock() // want `already locked`
	defer q.mu.Unlock()
	return q.items[0]
}

type API struct {
	mu    sync.Mutex
	notes []string
}

func (a *API) list(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	fmt.Fprint(w, a.notes)
}

func (a *API) create(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.notes = append(a.notes, r.FormValue("note"))
	a.list(w, r) // want `already locked`
}

type Tree struct {
	mu     sync.Mutex
	leaves int
}

type leaf struct{ tree *Tree }

func (l *leaf) attach() {
	l.tree.mu.Lock()
	defer l.tree.mu.Unlock()
	l.tree.leaves++
}

func (t *Tree) Sprout() {
	t.mu.Lock()
	l := &leaf{tree: t}
	l.attach() // want `already locked`
	t.mu.Unlock()
}

type Manager struct {
	mu       sync.Mutex
	sessions map[string]*session
}

type session struct {
	id      string
	onClose func()
}

func (s *session) close() {
	s.onClose()
}

func (m *Manager) Open(id string) {
	s := &session{id: id}
	s.onClose = func() {
		m.remove(id) // want `already locked`
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sessions[id] = s
}

func (m *Manager) remove(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.sessions, id)
}

func (m *Manager) Kick(id string) {
	m.mu.Lock()
	s := m.sessions[id]
	s.close()
	m.mu.Unlock()
}

type Getter interface{ Get(string) int }

type Layered struct {
	mu   sync.Mutex
	next Getter
}

// The next layer is another object.
func (l *Layered) Get(key string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.next == nil {
		return 0
	}
	return l.next.Get(key)
}

func Stack() *Layered { return &Layered{next: &Layered{}} }

type inner struct {
	sync.Mutex
	n int
}

func (i *inner) bump() {
	i.Lock()
	defer i.Unlock()
	i.n++
}

type Outer struct {
	sync.Mutex
	inner
}

// The outer mutex is not the one that bump takes.
func (o *Outer) Bump() {
	o.Lock()
	defer o.Unlock()
	o.bump()
}

type Loop struct {
	mu      sync.Mutex
	pending []func()
	ticks   int
}

func (l *Loop) tick() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ticks++
}

// The func is only queued here, and Drain runs it with the lock free.
func (l *Loop) Schedule() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pending = append(l.pending, l.tick)
}

func (l *Loop) Drain() {
	l.mu.Lock()
	pending := l.pending
	l.pending = nil
	l.mu.Unlock()
	for _, f := range pending {
		f()
	}
}

type nopLocker struct{}

func (nopLocker) Lock()   {}
func (nopLocker) Unlock() {}

type Ring struct {
	mu sync.Mutex
	n  int
}

func (r *Ring) step(l sync.Locker) {
	l.Lock()
	defer l.Unlock()
	r.n++
}

// Under the lock, step is given a locker that does nothing.
func (r *Ring) Twice() {
	r.step(&r.mu)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.step(nopLocker{})
}

type ownedLock struct {
	mu    sync.Mutex
	owner atomic.Int64
	depth int
}

func (o *ownedLock) lock(id int64) {
	if o.owner.Load() != id {
		o.mu.Lock()
		o.owner.Store(id)
	}
	o.depth++
}

func (o *ownedLock) unlock() {
	if o.depth--; o.depth == 0 {
		o.owner.Store(0)
		o.mu.Unlock()
	}
}

// The lock counts how often its owner has taken it.
func nest(o *ownedLock, id int64) {
	o.lock(id)
	defer o.unlock()
	o.lock(id)
	defer o.unlock()
}
