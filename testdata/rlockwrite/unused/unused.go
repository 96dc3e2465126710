// Package unused has methods that nothing can call, beside some that other packages can.
package unused

import "sync"

type seats struct {
	mu    sync.RWMutex
	taken map[int]bool
}

func (s *seats) Take(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken[n] = true
}

func (s *seats) Free(n int) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	delete(s.taken, n)
}

type tables struct {
	mu    sync.RWMutex
	taken map[int]bool
}

func (t *tables) Take(n int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.taken[n] = true
}

func (t *tables) Free(n int) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	delete(t.taken, n) // want `t.taken is written while t.mu is only read-locked`
}

type Diner struct {
	seats  seats
	Tables tables
}

func (d *Diner) Book(n int) {
	d.seats.Take(n)
	d.Tables.Take(n)
}

type Hooks struct{ Added, Removed func(string) }

type Register struct {
	mu    sync.RWMutex
	names map[string]*int
}

// Whoever is given the hooks may run them in turn.
func (r *Register) Hooks() Hooks {
	return Hooks{
		Added: func(name string) {
			r.mu.RLock()
			defer r.mu.RUnlock()
			r.names[name] = nil
		},
		Removed: func(name string) {
			r.mu.RLock()
			defer r.mu.RUnlock()
			delete(r.names, name)
		},
	}
}

type dish struct{ price int }

type Card struct {
	mu     sync.RWMutex
	dishes map[string]*dish
}

func (c *Card) Price(name string) int {
	c.mu.RLock()
	defer c.mu.RUnlock()
	d := c.dishes[name]
	if d == nil {
		d.price = 1
	}
	return d.price
}

var (
	screenMu sync.RWMutex
	width    int
)

func pad(text string) string {
	width = max(width, len(text))
	return text
}

func Ask(question string) string {
	screenMu.Lock()
	defer screenMu.Unlock()
	return pad(question)
}

// The read lock only keeps the one bar from being drawn over a question.
func bar(text string) string {
	screenMu.RLock()
	defer screenMu.RUnlock()
	return pad(text)
}

func Progress(steps <-chan string) string {
	go func() {
		for step := range steps {
			bar(step)
		}
	}()
	return status(true)
}

func status(final bool) string {
	if final {
		return "done"
	}
	return bar("working")
}

type Pantry struct {
	mu    sync.RWMutex
	stock map[string]int
}

func NewPantry() *Pantry { return &Pantry{stock: map[string]int{}} }

func (p *Pantry) ensure() {
	if p.stock == nil {
		p.stock = map[string]int{}
	}
}

func (p *Pantry) Add(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ensure()
	p.stock[name]++
}

func (p *Pantry) Count(name string) int {
	p.mu.RLock()
	defer p.mu.RUnlock()
	p.ensure()
	return p.stock[name]
}

// Only Run's goroutine touches the signal. The lock is for the course.
type beacon struct {
	mu     sync.RWMutex
	course int
	signal []int
}

func Light(send func([]int)) func(int) {
	b := &beacon{}
	go func() { b.Run(send) }()
	return b.steer
}

func (b *beacon) steer(course int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.course = course
}

func (b *beacon) Run(send func([]int)) {
	for {
		b.flash(send)
	}
}

func (b *beacon) flash(send func([]int)) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	b.compose()
	send(b.signal)
}

func (b *beacon) compose() { b.signal = []int{b.course} }
