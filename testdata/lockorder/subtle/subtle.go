package subtle

import (
	"slices"
	"sync"
)

type Mill struct{ wheel, stone sync.Mutex }

func (m *Mill) Grind() {
	m.wheel.Lock()
	defer m.wheel.Unlock()
	m.stone.Lock()
	m.stone.Unlock()
}

func (m *Mill) Crush() {
	m.wheel.Lock()
	defer m.wheel.Unlock()
	m.stone.Lock()
	m.stone.Unlock()
}

func (m *Mill) Sift() {
	m.wheel.Lock()
	defer m.wheel.Unlock()
	m.stone.Lock()
	m.stone.Unlock()
}

func (m *Mill) Dress() {
	m.stone.Lock()
	defer m.stone.Unlock()
	m.wheel.Lock() // want `Dress takes Mill.stone before Mill.wheel`
	m.wheel.Unlock()
}

func (m *Mill) Lift() {
	m.stone.Lock()
	defer m.stone.Unlock()
	m.wheel.Lock()
	m.wheel.Unlock()
}

type Silo struct {
	mu        sync.Mutex
	id, grain int
}

func pour(from, to *Silo) {
	from.mu.Lock()
	defer from.mu.Unlock()
	to.mu.Lock() // want `either way round`
	defer to.mu.Unlock()
	to.grain += from.grain
}

func level(from, to *Silo) { pour(from, to) }

func Balance(a, b *Silo) {
	go level(a, b)
	go level(b, a)
}

type Bin struct {
	mu   sync.Mutex
	name string
}

func (b *Bin) less(other *Bin) bool { return b.name < other.name }

// Either branch takes the lesser bin first.
func swap(a, b *Bin) {
	if a.less(b) {
		a.mu.Lock()
		b.mu.Lock()
	} else {
		b.mu.Lock()
		a.mu.Lock()
	}
	a.mu.Unlock()
	b.mu.Unlock()
}

func SwapBoth(a, b *Bin) {
	go swap(a, b)
	go swap(b, a)
}

type Vase struct {
	mu    sync.Mutex
	water int
}

func tip(from, to *Vase) {
	from.mu.Lock()
	defer from.mu.Unlock()
	to.mu.Lock()
	defer to.mu.Unlock()
	to.water, from.water = to.water+from.water, 0
}

// One goroutine tips both ways, between vases of its own.
func Rinse() {
	a, b := new(Vase), new(Vase)
	tip(a, b)
	tip(b, a)
}

type Lane struct{ left, right sync.Mutex }

// Neither order waits for its second lock.
func (l *Lane) Enter(f func()) {
	for {
		l.left.Lock()
		if l.right.TryLock() {
			break
		}
		l.left.Unlock()
		l.right.Lock()
		if l.left.TryLock() {
			break
		}
		l.right.Unlock()
	}
	f()
	l.left.Unlock()
	l.right.Unlock()
}

type Host struct {
	mu     sync.Mutex
	guests []*guest
}

type guest struct {
	mu   sync.Mutex
	host *Host
	name string
}

func (g *guest) rename(name string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.name = name
}

func (g *guest) Leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.host.mu.Lock()
	defer g.host.mu.Unlock()
	g.host.guests = nil
}

// Nobody else has the new guest yet.
func (h *Host) Admit(name string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	g := &guest{host: h}
	g.rename(name)
	h.guests = append(h.guests, g)
}

type Stripes struct{ locks [8]sync.Mutex }

// Stripes are taken in rising order.
func (s *Stripes) Pair(i, j int, f func()) {
	if j < i {
		i, j = j, i
	}
	s.locks[i].Lock()
	defer s.locks[i].Unlock()
	if j != i {
		s.locks[j].Lock()
		defer s.locks[j].Unlock()
	}
	f()
}

func (s *Stripes) Stir(f func()) {
	go s.Pair(1, 2, f)
	go s.Pair(2, 1, f)
}

func eat(first, second *sync.Mutex) {
	first.Lock()
	defer first.Unlock()
	second.Lock()
	defer second.Unlock()
}

// Every diner starts with the lower fork.
func Dine() {
	var a, b, c sync.Mutex
	go eat(&a, &b)
	go eat(&b, &c)
	go eat(&a, &c)
}

type Sheet struct {
	mu    sync.Mutex
	cells []int
}

func (s *Sheet) copyTo(other *Sheet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	other.mu.Lock()
	defer other.mu.Unlock()
	other.cells = slices.Clone(s.cells)
}

// The backup is private to this call.
func (s *Sheet) Try(edit func() bool) {
	backup := new(Sheet)
	s.copyTo(backup)
	if !edit() {
		backup.copyTo(s)
	}
}
