// Package option shares an object that changes only in a mode which its own package sets.
package option

import (
	"sync"

	"fixtures/instancemutex/book"
)

type reader struct {
	mu    sync.Mutex
	page  int
	index *book.Index
}

func (r *reader) turnTo(word string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.page = r.index.Find(word)
}

func Study(index *book.Index, words []string) {
	for _, word := range words {
		r := &reader{index: index}
		go r.turnTo(word)
	}
}
