// Package shelf has types that writes under another package's read lock go through.
package shelf

import "sync"

// A Journal takes turns through a channel, and has a mutex for the rest.
type Journal struct {
	mu      sync.Mutex
	turn    chan struct{}
	stalled int
}

func (j *Journal) Append() {
	j.turn <- struct{}{}
	j.write()
	<-j.turn
}

func (j *Journal) write()    { j.makeRoom() }
func (j *Journal) makeRoom() { j.stalled++ }

// A Wire has a mutex too, but leaves it to its callers to take turns.
type Wire struct {
	mu   sync.Mutex
	sent int
}

func (w *Wire) Send() { w.sent++ }

// A Cursor changes its list only if it was made to.
type Cursor struct {
	edits bool
	list  *List
}

type List struct {
	version int
	cursor  Cursor
}

func (l *List) First() int {
	if l.cursor.edits {
		l.version++
	}
	return l.version
}

func (l *List) Push() { l.version++ }

// A Page's maker may have filled in sum.
type Page struct{ sum, size int }

func (p *Page) Sum() int {
	if p.sum != 0 {
		return p.sum
	}
	p.sum = p.size
	return p.sum
}
