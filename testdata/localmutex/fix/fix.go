package fix

import "sync"

type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t tally) Add(word string) {
	t.mu.Lock() // want `the mutex of t is a copy`
	defer t.mu.Unlock()
	t.counts[word]++
}

type Shelf[T any] struct {
	sync.Mutex
	items map[string]T
}

func (s Shelf[T]) put(name string, item T) {
	s.Lock() // want `the mutex of s is a copy`
	defer s.Unlock()
	s.items[name] = item
}

func Stock(shelves []Shelf[int], name string) {
	t := tally{counts: map[string]int{}}
	for i := range shelves {
		go t.Add(name)
		go shelves[i].put(name, i)
	}
}
