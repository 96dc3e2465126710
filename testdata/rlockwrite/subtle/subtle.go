package subtle

import (
	"fmt"
	"net/http"
	"sort"
	"sync"
	"time"
)

type Tree struct {
	growMu        sync.Mutex
	mu            sync.RWMutex
	height, grown int
}

func (t *Tree) Fell() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.height = 0
}

func (t *Tree) ServeHTTP(http.ResponseWriter, *http.Request) {
	t.growMu.Lock()
	defer t.growMu.Unlock()
	t.note()
}

// Every caller holds growMu, which keeps the writers apart.
func (t *Tree) note() {
	t.mu.RLock()
	defer t.mu.RUnlock()
	t.grown += t.height
}

type Sampler struct {
	mu      sync.RWMutex
	values  []int
	samples int
}

func (s *Sampler) Add(v int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values = append(s.values, v)
}

// Only this goroutine uses samples.
func NewSampler(tick <-chan time.Time) *Sampler {
	s := new(Sampler)
	go func() {
		for range tick {
			s.mu.RLock()
			s.samples += len(s.values)
			s.mu.RUnlock()
		}
	}()
	return s
}

// Each goroutine writes its own variable and its own slot.
func Lookups(table map[int]int, keys []int) []int {
	var mu sync.RWMutex
	found := make([]int, len(keys))
	var wg sync.WaitGroup
	for i, key := range keys {
		wg.Go(func() {
			value := 0
			mu.RLock()
			func() { value = table[key] }()
			found[i] = value
			mu.RUnlock()
		})
	}
	wg.Wait()
	return found
}

type Chain struct {
	mu    sync.RWMutex
	steps []int
}

func (c *Chain) Add(step int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.steps = append(c.steps, step)
}

// With no spare capacity, append makes a new array.
func (c *Chain) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	steps := append(c.steps[:len(c.steps):len(c.steps)], 0)
	sort.Ints(steps)
	fmt.Fprint(w, steps)
}
