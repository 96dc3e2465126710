// Package striped picks one of several mutexes by index.
package striped

import "sync"

type Shelves struct {
	locks [3]sync.Mutex
	books [3][]string
}

// Each branch locks its own shelf, and one Unlock serves both.
func (s *Shelves) Put(book string, large bool) {
	shelf := 0
	if large {
		shelf = len(book) % len(s.books)
		s.locks[shelf].Lock()
		if len(s.books[shelf]) > 9 {
			s.locks[shelf].Unlock()
			return
		}
	} else {
		s.locks[shelf].Lock()
		if len(s.books[shelf]) > 99 {
			s.locks[shelf].Unlock()
			return
		}
	}
	s.books[shelf] = append(s.books[shelf], book)
	s.locks[shelf].Unlock()
}

func (s *Shelves) Take(shelf int) string {
	s.locks[shelf].Lock()
	if len(s.books[shelf]) == 0 {
		return "" // want `this return leaves s.locks\[shelf\] locked`
	}
	book := s.books[shelf][0]
	s.locks[shelf].Unlock()
	return book
}
