// Package alone uses variables without their lock where no one else is at them.
package alone

import "sync"

// A Draft is not safe for concurrency.
type Draft struct {
	mu    sync.Mutex
	notes map[int]string
}

func (d *Draft) Autosave() { go d.Note(0, "saved") }

func (d *Draft) Note(line int, text string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.notes[line] = text
}

func (d *Draft) At(line int) string { return d.notes[line] }

type Lobby struct {
	mu    sync.Mutex
	rooms map[string]int
}

func (l *Lobby) Staff(guests <-chan string) {
	go func() {
		for guest := range guests {
			l.Lodge(guest)
		}
	}()
}

func (l *Lobby) Lodge(guest string) {
	if _, ok := l.rooms[guest]; ok {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rooms[guest] = 1
}

type Rota struct {
	mu     sync.Mutex
	shifts []int
}

func NewRota() *Rota { return &Rota{shifts: empty()} }

func empty() []int { return nil }

func (r *Rota) Assign(shift int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shifts = append(r.shifts, shift)
}

func (r *Rota) First() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.shifts[0]
}

func Plan(shifts []int) *Rota {
	r := NewRota()
	for _, shift := range shifts {
		r.Assign(shift)
	}
	return r
}

type Ward struct{ rotas map[int]*Rota }

func (w *Ward) Watch(weeks <-chan int, sizes chan<- int) {
	go func() {
		for week := range weeks {
			sizes <- len(w.rotas[week].shifts)
		}
	}()
}

type Survey struct {
	mu      sync.Mutex
	answers map[int]int
}

func (s *Survey) Conduct(people []int) {
	go func() {
		for {
			var due []int
			for _, person := range people {
				if s.answers[person] == 0 {
					due = append(due, person)
				}
			}
			var wg sync.WaitGroup
			for _, person := range due {
				wg.Go(func() { s.ask(person) })
			}
			wg.Wait()
		}
	}()
}

func (s *Survey) ask(person int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers[person] = 1
}
