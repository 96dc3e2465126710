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

func (m *Menu) DishesInit() { m.dishes["soup"] = 0 }
