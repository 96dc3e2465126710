package opaque

import (
	"math/rand"
	"sync"

	"fixtures/rlockwrite/opaque/book"
)

type lockedSource struct {
	mu sync.Mutex
	rand.Source
}

func (s *lockedSource) Int63() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Source.Int63()
}

type Reader struct {
	mu          sync.RWMutex
	book        *book.Book
	safe, plain *rand.Rand
}

func NewReader() *Reader {
	return &Reader{book: book.Open(), safe: rand.New(&lockedSource{Source: rand.NewSource(1)}), plain: rand.New(rand.NewSource(1))}
}

func (r *Reader) Reopen() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.book = book.Open()
}

// Open has loaded the index already.
func (r *Reader) Pages() int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.book.Pages()
}

func (r *Reader) Turn(page int) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	r.book.Turn(page) // want `r.book.last is written while r.mu is only read-locked`
}

func (r *Reader) Pick() int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.safe.Intn(9)
}

func (r *Reader) Guess() int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.plain.Intn(9) // want `r.plain is written while r.mu is only read-locked`
}

// Turn has been reported for the same write.
func (r *Reader) Rewind() {
	r.mu.RLock()
	defer r.mu.RUnlock()
	r.book.Turn(0)
}
