package scribe

import (
	"sync"

	"fixtures/instancemutex/book"
)

// A Scribe writes to a book under its own mutex.
type Scribe struct {
	mu sync.Mutex
	to *book.Book
}

func New(to *book.Book) *Scribe { return &Scribe{to: to} }

func (s *Scribe) Write(cell string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.to.Set(cell, "x")
}
