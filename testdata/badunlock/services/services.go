package services

import (
	"errors"
	"sync"
)

type Light struct {
	mu     sync.Mutex
	colour string
}

func (l *Light) Next() {
	l.mu.Lock()
	switch l.colour {
	case "red":
		l.colour = "green"
	case "off":
		l.mu.Unlock()
		break
	}
	l.mu.Unlock() // want `a second time`
}

type Belt struct {
	mu    sync.Mutex
	items []int
}

func (b *Belt) Drain(use func(int)) {
	b.mu.Lock()
	for len(b.items) > 0 {
		item := b.items[0]
		b.items = b.items[1:]
		b.mu.Unlock()
		if item < 0 {
			break
		}
		use(item)
		b.mu.Lock()
	}
	b.mu.Unlock() // want `a second time`
}

type Tray struct {
	mu    sync.Mutex
	items []int
}

func (t *Tray) Each(use func(int) error) {
	t.mu.Lock()
	for _, item := range t.items {
		t.mu.Unlock() // want `on a path that has not locked it`
		if use(item) != nil {
			continue
		}
		t.mu.Lock()
	}
	t.mu.Unlock() // want `on a path that has not locked it`
}

type Safe struct {
	mu   sync.Mutex
	gold int
}

func (s *Safe) add(n int) {
	defer s.mu.Unlock()
	s.gold += n
}

func (s *Safe) Add(n int) {
	s.mu.Lock()
	defer s.mu.Unlock() // want `a second time`
	s.add(n)
}

type Meter struct {
	mu     sync.Mutex
	credit int
}

func (m *Meter) check() error {
	if m.credit == 0 {
		m.mu.Unlock()
		return errors.New("no credit")
	}
	return nil
}

func (m *Meter) Use() error {
	m.mu.Lock()
	defer m.mu.Unlock() // want `m.mu`
	if err := m.check(); err != nil {
		return err
	}
	m.credit--
	return nil
}

type Pair struct {
	a, b sync.Mutex
	n    int
}

func (p *Pair) Both() {
	p.a.Lock()
	defer p.a.Unlock() // want `a second time`
	p.b.Lock()
	defer p.a.Unlock()
	p.n++
}

type Shelf struct {
	sync.Mutex
	indexMu sync.Mutex
	n       int
}

func (s *Shelf) Reindex() {
	s.indexMu.Lock()
	defer s.Unlock() // want `it is s.indexMu that is locked`
	s.n++
}

type Child struct {
	mu sync.Mutex
	n  int
}

type Parent struct {
	mu       sync.Mutex
	children []*Child
}

func (p *Parent) Bump() {
	for _, c := range p.children {
		c.mu.Lock()
		c.n++
		p.mu.Unlock() // want `p.mu`
	}
}

var (
	usersMu, groupsMu sync.RWMutex
	groups            []string
)

func Groups() int {
	groupsMu.RLock()
	defer usersMu.RUnlock() // want `it is groupsMu that is locked`
	return len(groups)
}

type Atlas struct {
	mu   sync.RWMutex
	maps int
}

func (a *Atlas) read() func() {
	a.mu.RLock()
	return a.mu.Unlock
}

func (a *Atlas) Count() int {
	defer a.read()() // want `wrong mode`
	return a.maps
}

type Engine struct {
	mu   sync.Mutex
	runs int
}

func (e *Engine) Run(step func()) {
	e.mu.Lock()
	defer func() { // want `a second time`
		recover()
		e.mu.Unlock()
	}()
	e.runs++
	step()
	e.mu.Unlock()
}

type Feed struct {
	mu   sync.Mutex
	next int
}

func (f *Feed) Offer(out chan<- int) {
	f.mu.Lock()
	select {
	case out <- f.next:
		f.next++
	default:
		f.mu.Unlock()
	}
	f.mu.Unlock() // want `a second time`
}

type Tab struct {
	mu   sync.Mutex
	owed int
}

func (t *Tab) Add(n int) {
	t.mu.Lock()
	t.owed += n
	t.mu.Unlock()
}

func (t *Tab) Clear() {
	t.owed = 0
	t.mu.Unlock() // want `t.mu`
}

type Yard struct {
	mu, gateMu sync.Mutex
	carts      int
}

func (y *Yard) hold() func() {
	y.mu.Lock()
	return y.mu.Unlock
}

func (y *Yard) Carts() int {
	defer y.hold()()
	return y.carts
}

func (y *Yard) Admit() {
	y.gateMu.Lock()
	y.carts++
	y.mu.Unlock() // want `it is y.gateMu that is locked`
}
