// Package turns uses variables without their lock at moments that are safe.
package turns

import "sync"

type Regatta struct {
	mu             sync.Mutex
	heat, finished int
}

// The boats of one heat are all home before the next is counted.
func (r *Regatta) Hold(boats []chan<- int) {
	r.mu.Lock()
	r.heat = 0
	r.mu.Unlock()
	go r.runHeats(boats)
}

func (r *Regatta) runHeats(boats []chan<- int) {
	for range 3 {
		var wg sync.WaitGroup
		for _, boat := range boats {
			wg.Add(1)
			go r.race(boat, &wg)
		}
		wg.Wait()
		r.mu.Lock()
		r.heat++
		r.mu.Unlock()
	}
}

func (r *Regatta) race(boat chan<- int, wg *sync.WaitGroup) {
	defer wg.Done()
	boat <- r.heat
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finished++
}

func (r *Regatta) Heat() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.heat
}

type Stage struct {
	mu      sync.Mutex
	speaker string
}

func (s *Stage) Lock(speaker string) {
	s.mu.Lock()
	s.speaker = speaker
}

func (s *Stage) Unlock() {
	s.speaker = ""
	s.mu.Unlock()
}

func (s *Stage) Speaker() string { return s.speaker }

func (s *Stage) Debate(speakers []string) {
	for _, speaker := range speakers {
		go func() {
			s.Lock(speaker)
			defer s.Unlock()
		}()
	}
}

type Menu struct {
	mu     sync.Mutex
	dishes map[string]int
}

func (m *Menu) Follow(orders <-chan string) {
	go func() {
		for dish := range orders {
			m.mu.Lock()
			m.dishes[dish]++
			m.mu.Unlock()
		}
	}()
}

func (m *Menu) Orders(dish string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.dishes[dish]
}

func (m *Menu) Drop(dish string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.dishes, dish)
}

func (m *Menu) Size() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.dishes)
}

// These say by their names that they run at start-up, or under the caller's lock.
func (m *Menu) DishesInit() { m.dishes["soup"] = 0 }

func (m *Menu) NoneLockOrders(dish string) int { return m.dishes[dish] }

func (m *Menu) RegisterDish(dish string) { m.list(dish) }

func (m *Menu) list(dish string) { m.dishes[dish] = 0 }

type Ferry struct {
	mu    sync.Mutex
	crew  sync.WaitGroup
	fares map[string]int
}

func (f *Ferry) collect(names <-chan string) {
	defer f.crew.Done()
	for name := range names {
		f.mu.Lock()
		f.fares[name]++
		f.mu.Unlock()
	}
}

func (f *Ferry) Fare(name string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.fares[name]
}

// Each crossing is over before its fares are counted.
func (f *Ferry) sail(crossings <-chan chan string) {
	for names := range crossings {
		f.crew.Add(1)
		go f.collect(names)
		f.crew.Wait()
		println(len(f.fares))
	}
}

func Sail(f *Ferry, crossings <-chan chan string) { go f.sail(crossings) }

type Queue struct {
	mu    sync.Mutex
	names []string
}

// Nothing else makes the slice, so this comes first.
func (q *Queue) Prepare(size int) { q.names = make([]string, 0, size) }

func (q *Queue) Join(names <-chan string) {
	go func() {
		for name := range names {
			q.mu.Lock()
			q.names = append(q.names, name)
			q.mu.Unlock()
		}
	}()
}

func (q *Queue) Length() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.names)
}

type Rota struct {
	mu     sync.Mutex
	shifts map[int]bool
}

func NewRota(days <-chan int) *Rota {
	r := &Rota{shifts: map[int]bool{}}
	go r.fill(days)
	return r
}

// The only goroutine that adds shifts may count them at any time.
func (r *Rota) fill(days <-chan int) {
	for day := range days {
		r.cover(day, 7-len(r.shifts))
	}
}

func (r *Rota) cover(from, days int) {
	for day := range days {
		r.Add(from + day)
	}
}

func (r *Rota) Add(day int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shifts[day] = true
}

type Census struct {
	mu    sync.Mutex
	done  *sync.Cond
	ready bool
	heads map[string]int
}

func (c *Census) Begin(towns []string, births <-chan string) { go c.count(towns, births) }

// Readers wait for ready, so the first count needs no lock.
func (c *Census) count(towns []string, births <-chan string) {
	for _, town := range towns {
		c.heads[town] = len(town)
	}
	c.mu.Lock()
	c.ready = true
	c.mu.Unlock()
	c.done.Broadcast()
	for town := range births {
		c.mu.Lock()
		c.heads[town]++
		c.mu.Unlock()
	}
}

func (c *Census) Heads(town string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !c.ready {
		c.done.Wait()
	}
	return c.heads[town]
}

type Tram struct {
	mu    sync.Mutex
	doors *doors
	fares map[string]int
}

type doors struct{ closing sync.WaitGroup }

func (t *Tram) Pay(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.fares[name]++
}

// Waiting for the doors says nothing about who is paying.
func (t *Tram) drive(stops <-chan string) {
	for range stops {
		t.doors.closing.Wait()
		println(len(t.fares)) // want `t.fares is read without`
	}
}

func Drive(t *Tram, stops <-chan string) { go t.drive(stops) }
