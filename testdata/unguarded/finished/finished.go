// Package finished uses maps without their lock once the writers are done, or are kept out.
package finished

import (
	"io"
	"sync"
)

type Survey struct {
	mu      sync.Mutex
	answers map[string]int
	done    chan struct{}
}

func Conduct(names []string) *Survey {
	s := &Survey{answers: map[string]int{}, done: make(chan struct{})}
	go func() {
		defer close(s.done)
		for _, name := range names {
			s.mu.Lock()
			s.answers[name]++
			s.mu.Unlock()
		}
	}()
	return s
}

func (s *Survey) Answer(name string) (int, bool) {
	select {
	case <-s.done:
		return s.answers[name], true
	default:
		return 0, false
	}
}

type census struct {
	mu    sync.Mutex
	heads map[string]int
}

func (c *census) count(town string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.heads[town]++
}

func (c *census) print(town string) { println(c.heads[town]) }

func TakeCensus(towns []string) {
	c := &census{heads: map[string]int{}}
	var wg sync.WaitGroup
	for _, town := range towns {
		wg.Go(func() { c.count(town) })
	}
	wg.Wait()
	for _, town := range towns {
		wg.Go(func() { c.print(town) })
	}
	wg.Wait()
}

type Harbour struct {
	mu     sync.Mutex
	frozen bool
	boats  map[string]io.Closer
}

func (h *Harbour) Watch(leaving <-chan string) {
	go func() {
		for name := range leaving {
			h.mu.Lock()
			if !h.frozen {
				delete(h.boats, name)
			}
			h.mu.Unlock()
		}
	}()
}

func (h *Harbour) freeze() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.frozen = true
}

func (h *Harbour) Winter() {
	h.freeze()
	for _, boat := range h.boats {
		boat.Close()
	}
}

type Marina struct {
	mu     sync.Mutex
	frozen bool
	boats  map[string]io.Closer
}

// Nothing here heeds the flag.
func (m *Marina) Watch(leaving <-chan string) {
	go func() {
		for name := range leaving {
			m.mu.Lock()
			delete(m.boats, name)
			m.mu.Unlock()
		}
	}()
}

func (m *Marina) freeze() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.frozen = true
}

func (m *Marina) Winter() {
	m.freeze()
	for _, boat := range m.boats { // want `m.boats is read without`
		boat.Close()
	}
}
