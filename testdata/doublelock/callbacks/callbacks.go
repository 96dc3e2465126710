package callbacks

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"sort"
	"sync"
)

type Index struct {
	mu    sync.Mutex
	ranks map[string]int
}

func (x *Index) Rank(word string) int {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.ranks[word]
}

func (x *Index) each(visit func(string)) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for word := range x.ranks {
		visit(word)
	}
}

func (x *Index) Sum() (n int) {
	x.each(func(word string) {
		n += x.Rank(word) // want `already locked`
	})
	return n
}

func (x *Index) Words() iter.Seq[string] {
	return func(yield func(string) bool) {
		x.mu.Lock()
		defer x.mu.Unlock()
		for word := range x.ranks {
			if !yield(word) {
				return
			}
		}
	}
}

func (x *Index) Best() (best int) {
	for word := range x.Words() {
		best = max(best, x.Rank(word)) // want `already locked`
	}
	return best
}

func (x *Index) ranked(yield func(int) bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, rank := range x.ranks {
		if !yield(rank) {
			return
		}
	}
}

func (x *Index) Total() (n int) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for rank := range x.ranked { // want `already locked`
		n += rank
	}
	return n
}

func (x *Index) snapshot() iter.Seq[string] {
	x.mu.Lock()
	defer x.mu.Unlock()
	return slices.Values(slices.Collect(maps.Keys(x.ranks)))
}

// The iterator runs over a copy, with the lock free.
func (x *Index) Worst() (worst int) {
	for word := range x.snapshot() {
		worst = min(worst, x.Rank(word))
	}
	return worst
}

func (x *Index) Sort(words []string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	sort.Slice(words, func(i, j int) bool {
		return x.Rank(words[i]) < x.Rank(words[j]) // want `already locked`
	})
}

var warm sync.Once

func (x *Index) Warm() {
	x.mu.Lock()
	defer x.mu.Unlock()
	warm.Do(func() {
		x.Rank("the") // want `already locked`
	})
}

func locked[T any](l sync.Locker, get func() T) T {
	l.Lock()
	defer l.Unlock()
	return get()
}

func (x *Index) Top() int {
	return locked(&x.mu, func() int {
		return x.Rank("top") // want `already locked`
	})
}

func (x *Index) MarshalJSON() ([]byte, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	return json.Marshal(x.ranks)
}

func (x *Index) Save() ([]byte, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	return json.Marshal(x) // want `already locked`
}
