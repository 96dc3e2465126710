// Package beside has writes that happen under a read lock which is not their guard.
package beside

import (
	"sync"

	"fixtures/rlockwrite/beside/shelf"
)

type Depot struct {
	mu      sync.RWMutex
	journal *shelf.Journal
	list    shelf.List
	page    shelf.Page
}

func (d *Depot) Record() {
	d.mu.RLock()
	defer d.mu.RUnlock()
	d.journal.Append()
}

func (d *Depot) Peek() int {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.list.First() + d.page.Sum()
}

func (d *Depot) Grow() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.list.Push()
	d.page = shelf.Page{}
	d.journal.Append()
}

// One goroutine owns due. It takes the read lock for the sake of tickets.
type Desk struct {
	mu      sync.RWMutex
	tickets map[int]string
	due     agenda
}

type agenda struct{ at map[int]int }

func (a *agenda) Postpone(id int) { a.at[id]++ }
func (a *agenda) Len() int        { return len(a.at) }
func (a *agenda) IsEmpty() bool   { return a.Len() == 0 }

func NewDesk(ticks <-chan int) *Desk {
	d := &Desk{}
	go func() {
		for id := range ticks {
			d.review(id)
		}
	}()
	return d
}

func (d *Desk) review(id int) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if !d.due.IsEmpty() && d.tickets[id] != "" {
		d.due.Postpone(id)
	}
}

func (d *Desk) File(id int, text string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tickets[id] = text
	d.due.Postpone(id)
}

// The mutex is for past. Nothing that uses dirty cares about it.
type Editor struct {
	mu    sync.RWMutex
	past  []string
	dirty bool
}

func (e *Editor) Remember(line string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.past = append(e.past, line)
}

func (e *Editor) Recall(i int) string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	e.dirty = true
	return e.past[i]
}

func (e *Editor) Redraw() { e.dirty = false }

type View interface {
	RLock()
	RUnlock()
	Find(string) int
}

// The variable is this call's own.
func Lookup(open func() View, name string) (id int) {
	func() {
		view := open()
		view.RLock()
		defer view.RUnlock()
		id = view.Find(name)
	}()
	return id
}

type Link struct {
	mu      sync.RWMutex
	wire    *shelf.Wire
	backlog chan int
}

func (l *Link) Send() {
	l.mu.RLock()
	defer l.mu.RUnlock()
	l.wire.Send() // want `l.wire.sent is written while l.mu is only read-locked`
}

func (l *Link) Queue() {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if l.backlog == nil {
		l.backlog = make(chan int) // want `l.backlog is written while l.mu is only read-locked`
	}
}

// That this one takes no lock does not excuse Queue, because Hang shows whose backlog is.
func (l *Link) Prepare() { l.backlog = make(chan int) }

func (l *Link) Hang() {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.backlog)
	l.wire.Send()
}
