// Package cursors holds a read lock through long operations, to keep an object open.
package cursors

import (
	"io"
	"sync"
	"time"
)

// One consumer pages through a Feed. The lock keeps Rewind away meanwhile.
type Feed struct {
	mu    sync.RWMutex
	pages <-chan string
	from  io.Reader
	page  int
	last  []byte
	seen  map[string]bool
}

func (f *Feed) Rewind() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.page, f.last = 0, nil
	clear(f.seen)
}

func (f *Feed) Next() string {
	f.mu.RLock()
	defer f.mu.RUnlock()
	text := <-f.pages
	f.page++
	return text
}

func (f *Feed) Rest() error {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.slurp()
}

func (f *Feed) slurp() error {
	rest, err := io.ReadAll(f.from)
	f.last = rest
	return err
}

func (f *Feed) Mark() {
	f.mu.RLock()
	defer f.mu.RUnlock()
	f.seen[<-f.pages] = true // want `f.seen is written while f.mu is only read-locked`
}

// The package itself runs several readers of a Tap.
type Tap struct {
	mu    sync.RWMutex
	drops <-chan int
	count int
}

func (t *Tap) Reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.count = 0
}

func (t *Tap) drip() {
	t.mu.RLock()
	defer t.mu.RUnlock()
	t.count += <-t.drops // want `t.count is written while t.mu is only read-locked`
}

func (t *Tap) Drain() {
	for range 3 {
		go t.drip()
	}
}

// Only Due uses checked, and nothing shows that two callers do.
type Rota struct {
	mu      sync.RWMutex
	chores  []string
	checked time.Time
}

func (r *Rota) Add(chore string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.chores = append(r.chores, chore)
}

func (r *Rota) Due(now time.Time) bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	due := now.Sub(r.checked) > time.Hour
	if due {
		r.checked = now
	}
	return due && len(r.chores) > 0
}

var (
	ordersMu sync.RWMutex
	orders   = map[string]bool{}
)

// Nothing runs beside init.
func init() {
	ordersMu.RLock()
	defer ordersMu.RUnlock()
	orders["first"] = true
}

func Order(name string) {
	ordersMu.Lock()
	defer ordersMu.Unlock()
	orders[name] = true
}

func IsOrdered(name string) bool {
	ordersMu.RLock()
	defer ordersMu.RUnlock()
	return orders[name]
}

type Almanac struct {
	mu    sync.RWMutex
	from  io.Reader
	title string
	pages []byte
}

func (a *Almanac) Replace(from io.Reader) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.from, a.pages = from, nil
}

func (a *Almanac) Rename(title string) {
	a.mu.RLock()
	defer a.mu.RUnlock()
	a.title = title // want `a.title is written`
}

func (a *Almanac) Pages() []byte {
	a.mu.RLock()
	defer a.mu.RUnlock()
	if a.pages == nil {
		a.pages, _ = io.ReadAll(a.from) // want `a.pages is written`
	}
	return a.pages
}
