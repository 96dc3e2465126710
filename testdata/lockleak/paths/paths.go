package paths

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"net/http"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

var errFull = errors.New("shelf is full")

type Shelf struct {
	mu    sync.RWMutex
	books map[string]int
	limit int
}

func (s *Shelf) Put(title string) error {
	s.mu.Lock()
	if len(s.books) >= s.limit {
		return errFull // want `this return leaves s.mu locked, although other paths release it`
	}
	s.books[title]++
	s.mu.Unlock()
	return nil
}

func (s *Shelf) Copies(title string) int {
	s.mu.RLock()
	if n, ok := s.books[title]; ok {
		return n // want `this return leaves s.mu read-locked`
	}
	s.mu.RUnlock()
	return 0
}

func (s *Shelf) Take(title string) bool {
	s.mu.Lock()
	if s.books[title] == 0 {
		return false // want `this return leaves s.mu`
	}
	defer s.mu.Unlock()
	s.books[title]--
	return true
}

func (s *Shelf) Restock(titles []string) {
	for _, title := range titles {
		s.mu.Lock()
		if s.books[title] > 0 {
			continue // want `this continue leaves s.mu`
		}
		s.books[title] = 1
		s.mu.Unlock()
	}
}

func (s *Shelf) Fill(titles []string) {
	for _, title := range titles {
		s.mu.Lock()
		if len(s.books) == s.limit {
			break // want `this break leaves s.mu`
		}
		s.books[title]++
		s.mu.Unlock()
	}
}

func (s *Shelf) Apply(verb, title string) {
	s.mu.Lock() // want `leaves s.mu`
	switch verb {
	case "add":
		s.books[title]++
		s.mu.Unlock()
	case "drop":
		delete(s.books, title)
		s.mu.Unlock()
	}
}

func (s *Shelf) Tidy() {
	if !s.mu.TryLock() {
		return
	}
	if len(s.books) == 0 {
		return // want `this return leaves s.mu`
	}
	clear(s.books)
	s.mu.Unlock()
}

func (s *Shelf) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.RLock()
	n, ok := s.books[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return // want `this return leaves s.mu`
	}
	s.mu.RUnlock()
	fmt.Fprint(w, n)
}

func (s *Shelf) Import(titles []string) error {
	var g errgroup.Group
	for _, title := range titles {
		g.Go(func() error {
			s.mu.Lock()
			if len(s.books) >= s.limit {
				return errFull // want `this return leaves s.mu`
			}
			s.books[title]++
			s.mu.Unlock()
			return nil
		})
	}
	return g.Wait()
}

func (s *Shelf) Lend(title string, term time.Duration) {
	time.AfterFunc(term, func() {
		s.mu.Lock()
		if s.books == nil {
			return // want `this return leaves s.mu`
		}
		s.books[title]++
		s.mu.Unlock()
	})
}

func (s *Shelf) Titles() iter.Seq[string] {
	return func(yield func(string) bool) {
		s.mu.RLock()
		for title := range s.books {
			if !yield(title) {
				return // want `this return leaves s.mu`
			}
		}
		s.mu.RUnlock()
	}
}

func (s *Shelf) HasAny(titles iter.Seq[string]) bool {
	s.mu.RLock()
	for title := range titles {
		if s.books[title] > 0 {
			return true // want `this return leaves s.mu`
		}
	}
	s.mu.RUnlock()
	return false
}

func (s *Shelf) Grow(by int) (err error) {
	s.mu.Lock()
	if by < 0 {
		err = errFull
		goto done // want `this goto leaves s.mu`
	}
	s.limit += by
	s.mu.Unlock()
done:
	log.Print("grow: ", err)
	return err
}

func (s *Shelf) Ensure(title string) int {
	s.mu.Lock() // want `leaves s.mu`
	n, ok := s.books[title]
	if !ok {
		s.books[title] = 0
		s.mu.Unlock()
	}
	return n
}

func (s *Shelf) Intern(title string) int {
	s.mu.RLock()
	n, ok := s.books[title]
	s.mu.RUnlock()
	if ok {
		return n
	}
	s.mu.Lock()
	if n, ok := s.books[title]; ok {
		return n // want `this return leaves s.mu locked`
	}
	s.books[title] = 1
	s.mu.Unlock()
	return 1
}

func (s *Shelf) Number(title string) (int, error) {
	s.mu.RLock()
	if s.books == nil {
		return 0, errFull // want `this return leaves s.mu read-locked`
	}
	n := s.books[title]
	s.mu.RUnlock()
	return n, nil
}

// Each branch unlocks before it returns.
func (s *Shelf) Remove(title string) error {
	s.mu.Lock()
	if s.books[title] == 0 {
		s.mu.Unlock()
		return errors.New("no such book")
	}
	delete(s.books, title)
	s.mu.Unlock()
	return nil
}

// The paths that keep the lock never return.
func (s *Shelf) Check() {
	s.mu.Lock()
	switch {
	case s.limit < 0:
		panic("negative limit")
	case len(s.books) > s.limit:
		die("overfull")
		return
	}
	s.mu.Unlock()
}

func die(why string) { log.Fatal(why) }

// The loop body unlocks before it returns.
func (s *Shelf) HasAll(titles iter.Seq[string]) bool {
	s.mu.RLock()
	for title := range titles {
		if s.books[title] == 0 {
			s.mu.RUnlock()
			return false
		}
	}
	s.mu.RUnlock()
	return true
}

// The loop is left with the lock held, and the code after it unlocks.
func (s *Shelf) AwaitRoom(title string) {
	for {
		s.mu.Lock()
		if len(s.books) < s.limit {
			break
		}
		s.mu.Unlock()
		time.Sleep(time.Millisecond)
	}
	s.books[title]++
	s.mu.Unlock()
}

// The loop ends only once TryLock has succeeded.
func (s *Shelf) Spin(ctx context.Context) error {
	for !s.mu.TryLock() {
		if err := ctx.Err(); err != nil {
			return err
		}
		runtime.Gosched()
	}
	s.limit++
	s.mu.Unlock()
	return nil
}
