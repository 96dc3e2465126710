package kinds

import (
	"sync"
	"time"
)

type Tally struct {
	sync.Mutex
	n int
}

func (t *Tally) Dec() bool {
	t.Lock()
	if t.n == 0 {
		return false // want `this return leaves t`
	}
	t.n--
	t.Unlock()
	return true
}

type Stack[T any] struct {
	mu    sync.Mutex
	items []T
}

func (s *Stack[T]) Pop() (top T, ok bool) {
	s.mu.Lock()
	if len(s.items) == 0 {
		return top, false // want `this return leaves s.mu`
	}
	top, s.items = s.items[len(s.items)-1], s.items[:len(s.items)-1]
	s.mu.Unlock()
	return top, true
}

func guarded(l sync.Locker, step func() error) error {
	l.Lock()
	if err := step(); err != nil {
		return err // want `this return leaves l`
	}
	l.Unlock()
	return nil
}

type Inbox struct {
	ready  *sync.Cond
	mail   []string
	closed bool
}

func (b *Inbox) Next() string {
	b.ready.L.Lock()
	for len(b.mail) == 0 {
		if b.closed {
			return "" // want `this return leaves b.ready.L`
		}
		b.ready.Wait()
	}
	letter := b.mail[0]
	b.mail = b.mail[1:]
	b.ready.L.Unlock()
	return letter
}

var (
	zoneMu sync.Mutex
	zones  = map[string]*time.Location{}
)

func Zone(name string) (*time.Location, error) {
	zoneMu.Lock()
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, err // want `this return leaves zoneMu`
	}
	zones[name] = zone
	zoneMu.Unlock()
	return zone, nil
}

type Striped struct {
	locks  [8]sync.Mutex
	counts [8]int
}

func (s *Striped) Release(id int) {
	s.locks[id%8].Lock()
	if s.counts[id%8] == 0 {
		return // want `this return leaves s.locks`
	}
	s.counts[id%8]--
	s.locks[id%8].Unlock()
}

type Seat struct {
	mu    sync.Mutex
	taken bool
}

func Claim(seats []*Seat) (n int) {
	for _, seat := range seats {
		seat.mu.Lock()
		if seat.taken {
			continue // want `this continue leaves seat.mu`
		}
		seat.taken = true
		n++
		seat.mu.Unlock()
	}
	return n
}

type Link struct {
	mu   sync.Mutex
	next *Link
	key  int
}

// Each link is released once the next one is held.
func (l *Link) Contains(key int) bool {
	l.mu.Lock()
	for l.key != key {
		next := l.next
		if next == nil {
			l.mu.Unlock()
			return false
		}
		next.mu.Lock()
		l.mu.Unlock()
		l = next
	}
	l.mu.Unlock()
	return true
}

type Bucket struct {
	mu   sync.Mutex
	size int
}

// The second loop releases what the first one took.
func Total(buckets []*Bucket) (n int) {
	for _, b := range buckets {
		b.mu.Lock()
	}
	for _, b := range buckets {
		n += b.size
		b.mu.Unlock()
	}
	return n
}

type Guard interface {
	Lock()
	Unlock()
}

type Journal struct {
	guard Guard
	lines []string
}

func NewJournal() *Journal { return &Journal{guard: new(sync.Mutex)} }

func (j *Journal) Add(line string) {
	j.guard.Lock()
	if line == "" {
		return // want `this return leaves j.guard`
	}
	j.lines = append(j.lines, line)
	j.guard.Unlock()
}

var userLocks sync.Map

func Charge(user string, pay func() error) error {
	v, _ := userLocks.LoadOrStore(user, new(sync.Mutex))
	mu := v.(*sync.Mutex)
	mu.Lock()
	if err := pay(); err != nil {
		return err // want `this return leaves mu`
	}
	mu.Unlock()
	return nil
}

type Pair struct {
	outer, inner sync.Mutex
	n            int
}

func (p *Pair) Step() bool {
	p.outer.Lock()
	p.inner.Lock()
	if p.n > 9 {
		p.inner.Unlock()
		return false // want `this return leaves p.outer`
	}
	p.n++
	p.inner.Unlock()
	p.outer.Unlock()
	return true
}
