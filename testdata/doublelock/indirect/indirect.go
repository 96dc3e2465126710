package indirect

import (
	"strconv"
	"sync"
)

type Room struct {
	mu     sync.Mutex
	guests map[*Guest]bool
}

type Guest struct{ room *Room }

func (r *Room) Join() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.guests[&Guest{room: r}] = true
}

func (g *Guest) Leave() {
	g.room.mu.Lock()
	defer g.room.mu.Unlock()
	delete(g.room.guests, g)
}

func (r *Room) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for g := range r.guests {
		g.Leave() // want `already locked`
	}
}

type Pool struct {
	mu    sync.Mutex
	conns []*conn
	live  int
}

type conn struct{ pool *Pool }

func newConn(p *Pool) *conn { return &conn{pool: p} }

func (p *Pool) Dial() {
	c := newConn(p)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns = append(p.conns, c)
}

func (p *Pool) forget() {
	p.mu.Lock()
	p.live--
	p.mu.Unlock()
}

func (c *conn) close() {
	c.pool.forget() // want `already locked`
}

func (p *Pool) Drain() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.conns {
		c.close()
	}
}

type Timer struct {
	mu     sync.Mutex
	fired  int
	onFire func()
}

func NewTimer() *Timer {
	t := new(Timer)
	t.onFire = t.count
	return t
}

func (t *Timer) count() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.fired++
}

func (t *Timer) Fire() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.onFire() // want `already locked`
}

type sizer interface{ size() int }

func isEmpty(s sizer) bool {
	return s.size() == 0 // want `already locked`
}

type Bag struct {
	mu sync.Mutex
	n  int
}

func (b *Bag) size() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.n
}

func (b *Bag) Take() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !isEmpty(b) {
		b.n--
	}
}

type listener interface{ changed() }

type model struct{ listener listener }

func (m *model) update() {
	m.listener.changed() // want `already locked`
}

type View struct {
	mu    sync.Mutex
	model *model
	dirty bool
}

func NewView() *View {
	v := new(View)
	v.model = &model{listener: v}
	return v
}

func (v *View) changed() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.dirty = true
}

func (v *View) Edit() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.model.update()
}

type base struct {
	sync.Mutex
	id int
}

func (b *base) ID() int {
	b.Lock()
	defer b.Unlock()
	return b.id
}

type Widget struct {
	base
	label string
}

func (w *Widget) Relabel() {
	w.Lock()
	defer w.Unlock()
	w.label = strconv.Itoa(w.ID()) // want `already locked`
}

type Gate struct {
	mu   sync.Mutex
	cond *sync.Cond
	open bool
}

func NewGate() *Gate {
	g := new(Gate)
	g.cond = sync.NewCond(&g.mu)
	return g
}

func (g *Gate) wake() {
	g.cond.L.Lock()
	defer g.cond.L.Unlock()
	g.cond.Broadcast()
}

func (g *Gate) Open() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.open = true
	g.wake() // want `already locked`
}

type Set[T comparable] struct {
	mu  sync.Mutex
	has map[T]bool
}

func (s *Set[T]) Add(v T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.has[v] = true
}

func (s *Set[T]) AddAll(vs ...T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, v := range vs {
		s.Add(v) // want `already locked`
	}
}

type shard struct {
	mu sync.Mutex
	m  map[int]int
}

type Table struct{ shards [4]shard }

func (t *Table) shard(key int) *shard { return &t.shards[key%4] }

func (t *Table) Get(key int) int {
	s := t.shard(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.m[key]
}

func (t *Table) Inc(key int) {
	s := t.shard(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.m[key] = t.Get(key) + 1 // want `already locked`
}

type Stream struct {
	mu      sync.Mutex
	started bool
	sent    int
}

func (s *Stream) emit() {
	if s.started {
		s.mu.Lock()
		defer s.mu.Unlock()
	}
	s.sent++
}

func (s *Stream) Emit() { s.emit() }

// emit locks only once the stream has started, and here it has not.
func (s *Stream) Start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emit()
	s.started = true
}

type Hooks struct {
	mu     sync.Mutex
	onStop func()
}

// The new callback calls the one it replaces, not itself.
func (h *Hooks) Serialise() {
	previous := h.onStop
	h.onStop = func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		previous()
	}
}

type segment struct {
	mu     sync.Mutex
	sealed bool
}

func (s *segment) seal() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sealed = true
}

type Log struct{ head *segment }

// The segment that is sealed is no longer the one in the field.
func (l *Log) Roll(next *segment) {
	old := l.head
	l.head = next
	l.head.mu.Lock()
	defer l.head.mu.Unlock()
	old.seal()
}

type getter interface{ get() int }

type memo struct {
	mu    sync.Mutex
	inner getter
}

// The inner getter is another object, even if it is a memo too.
func (m *memo) get() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.inner.get()
}

func Memoise(g getter) getter { return &memo{inner: g} }
