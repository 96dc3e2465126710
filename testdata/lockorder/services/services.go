package services

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
)

type Server struct {
	mu    sync.Mutex
	conns map[*conn]struct{}
}

type conn struct {
	mu     sync.Mutex
	srv    *Server
	closed bool
}

func (s *Server) Accept() {
	c := &conn{srv: s}
	s.mu.Lock()
	s.conns[c] = struct{}{}
	s.mu.Unlock()
	go c.hangUp()
}

func (c *conn) hangUp() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.srv.mu.Lock()
	defer c.srv.mu.Unlock()
	delete(c.srv.conns, c)
}

func (s *Server) Live() (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.conns {
		c.mu.Lock() // want `each can end up`
		if !c.closed {
			n++
		}
		c.mu.Unlock()
	}
	return n
}

type Users struct {
	sync.RWMutex
	orders *Orders
}

type Orders struct {
	sync.RWMutex
	users *Users
}

func (u *Users) exists() bool {
	u.RLock()
	defer u.RUnlock()
	return true
}

func (o *Orders) any() bool {
	o.RLock()
	defer o.RUnlock()
	return true
}

func (u *Users) Delete() {
	u.Lock()
	defer u.Unlock()
	u.orders.any()
}

func (o *Orders) Place() {
	o.Lock()
	defer o.Unlock()
	o.users.exists() // want `each can end up`
}

func both(first, second sync.Locker, f func()) {
	first.Lock()
	defer first.Unlock()
	second.Lock() // want `order`
	defer second.Unlock()
	f()
}

type Kitchen struct{ oven, sink sync.Mutex }

func (k *Kitchen) Cook(f func()) { both(&k.oven, &k.sink, f) }
func (k *Kitchen) Wash(f func()) { both(&k.sink, &k.oven, f) }

func (k *Kitchen) Shift(f func()) {
	go k.Cook(f)
	go k.Wash(f)
}

type Account struct {
	mu    sync.Mutex
	cents int
}

var checking, savings Account

func Save() {
	checking.mu.Lock()
	defer checking.mu.Unlock()
	savings.mu.Lock()
	defer savings.mu.Unlock()
}

func Spend() {
	savings.mu.Lock()
	defer savings.mu.Unlock()
	checking.mu.Lock() // want `order`
	defer checking.mu.Unlock()
}

func Month() {
	go Save()
	go Spend()
}

type side struct {
	mu     sync.Mutex
	orders []int
}

type Book struct{ bids, asks side }

func (b *Book) Buy() {
	b.bids.mu.Lock()
	defer b.bids.mu.Unlock()
	b.asks.mu.Lock()
	defer b.asks.mu.Unlock()
}

func (b *Book) Sell() {
	b.asks.mu.Lock()
	defer b.asks.mu.Unlock()
	b.bids.mu.Lock() // want `order`
	defer b.bids.mu.Unlock()
}

func (b *Book) Trade() {
	go b.Buy()
	go b.Sell()
}

type Set[T comparable] struct {
	mu  sync.RWMutex
	has map[T]bool
}

func (s *Set[T]) list() []T {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Collect(maps.Keys(s.has))
}

func (s *Set[T]) Merge(other *Set[T]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, v := range other.list() { // want `order`
		s.has[v] = true
	}
}

func Unite(a, b *Set[int]) {
	go a.Merge(b)
	go b.Merge(a)
}

type wallet struct {
	mu    sync.Mutex
	coins int
}

type Exchange struct{ wallets map[string]*wallet }

func (e *Exchange) find(name string) *wallet { return e.wallets[name] }

func (e *Exchange) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	from, to := r.FormValue("from"), r.FormValue("to")
	a, b := e.find(from), e.find(to)
	a.mu.Lock()
	defer a.mu.Unlock()
	b.mu.Lock() // want `order`
	defer b.mu.Unlock()
	a.coins, b.coins = b.coins, a.coins
}

type End struct {
	mu    sync.Mutex
	peer  *End
	inbox []string
}

func Pipe() (a, b *End) {
	a, b = new(End), new(End)
	a.peer, b.peer = b, a
	go a.Send("ping")
	go b.Send("pong")
	return a, b
}

func (e *End) Send(text string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.peer.mu.Lock() // want `order`
	defer e.peer.mu.Unlock()
	e.peer.inbox = append(e.peer.inbox, text)
}

type Stock struct {
	mu     sync.Mutex
	alarms *Alarms
}

type Alarms struct {
	mu    sync.Mutex
	stock *Stock
}

func (a *Alarms) raise() {
	a.mu.Lock()
	defer a.mu.Unlock()
}

func (a *Alarms) Review() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stock.mu.Lock()
	defer a.stock.mu.Unlock()
}

func (s *Stock) Take() {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.alarms.raise() // want `each can end up`
}

type Port struct {
	gate         sync.RWMutex
	crane, berth sync.Mutex
}

func (p *Port) Load() {
	p.gate.RLock()
	defer p.gate.RUnlock()
	p.crane.Lock()
	defer p.crane.Unlock()
	p.berth.Lock()
	defer p.berth.Unlock()
}

func (p *Port) Unload() {
	p.gate.RLock()
	defer p.gate.RUnlock()
	p.berth.Lock()
	defer p.berth.Unlock()
	p.crane.Lock() // want `each can end up`
	defer p.crane.Unlock()
}

type Site struct{ pagesMu, linksMu sync.Mutex }

func (s *Site) withPages(f func()) {
	s.pagesMu.Lock()
	defer s.pagesMu.Unlock()
	f()
}

func (s *Site) withLinks(f func()) {
	s.linksMu.Lock()
	defer s.linksMu.Unlock()
	f()
}

func (s *Site) Publish(f func()) { s.withPages(func() { s.withLinks(f) }) }
func (s *Site) Check(f func())   { s.withLinks(func() { s.withPages(f) }) } // want `each can end up`

type Row struct {
	mu sync.Mutex
	id int
}

// The rows are sorted before they are locked.
func Edit(a, b *Row, f func()) {
	rows := []*Row{a, b}
	slices.SortFunc(rows, func(x, y *Row) int { return x.id - y.id })
	rows[0].mu.Lock()
	defer rows[0].mu.Unlock()
	rows[1].mu.Lock()
	defer rows[1].mu.Unlock()
	f()
}

func EditBoth(a, b *Row, f func()) {
	go Edit(a, b, f)
	go Edit(b, a, f)
}

type Stripes struct{ locks [8]sync.Mutex }

// The lower stripe is always first.
func (s *Stripes) Swap(i, j int, f func()) {
	if i == j {
		return
	}
	s.locks[min(i, j)].Lock()
	defer s.locks[min(i, j)].Unlock()
	s.locks[max(i, j)].Lock()
	defer s.locks[max(i, j)].Unlock()
	f()
}

func (s *Stripes) Stir(f func()) {
	go s.Swap(1, 2, f)
	go s.Swap(2, 1, f)
}

type Vat struct {
	mu   sync.Mutex
	name string
}

// A call in the wrong order turns itself round.
func mix(a, b *Vat) {
	if strings.Compare(a.name, b.name) > 0 {
		mix(b, a)
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	b.mu.Lock()
	defer b.mu.Unlock()
}

func MixBoth(a, b *Vat) {
	go mix(a, b)
	go mix(b, a)
}

var movesMu sync.Mutex

type Pen struct {
	mu    sync.Mutex
	sheep int
}

// Only one move runs at a time.
func herd(from, to *Pen) {
	movesMu.Lock()
	defer movesMu.Unlock()
	from.mu.Lock()
	defer from.mu.Unlock()
	to.mu.Lock()
	defer to.mu.Unlock()
	to.sheep, from.sheep = to.sheep+from.sheep, 0
}

func Shuffle(a, b *Pen) {
	go herd(a, b)
	go herd(b, a)
}

type Tank struct {
	mu     sync.Mutex
	serial int
}

func (t *Tank) before(other *Tank) bool { return t.serial < other.serial }

// The tanks are put in order by a method.
func join(a, b *Tank) {
	if b.before(a) {
		a, b = b, a
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	b.mu.Lock()
	defer b.mu.Unlock()
}

func JoinBoth(a, b *Tank) {
	go join(a, b)
	go join(b, a)
}
