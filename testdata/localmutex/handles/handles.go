// Package handles makes a new Locker for each call, on a lock that all of them share.
package handles

import (
	"net/http"
	"sync"
)

var (
	shelves [8]sync.Mutex
	loans   int
)

type ticket struct{ shelf int }

func (t *ticket) Lock()   { shelves[t.shelf].Lock() }
func (t *ticket) Unlock() { shelves[t.shelf].Unlock() }

func ticketFor(shelf int) sync.Locker { return &ticket{shelf} }

func Lend(http.ResponseWriter, *http.Request) {
	t := ticketFor(0)
	t.Lock()
	defer t.Unlock()
	loans++
}
