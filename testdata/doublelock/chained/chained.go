// Package chained lets go of a wrapped mutex for a while, through a method of the wrapper.
package chained

import "sync"

type latch struct{ mu sync.Mutex }

func (l *latch) Lock() *latch {
	l.mu.Lock()
	return l
}

func (l *latch) Unlock() *latch {
	l.mu.Unlock()
	return l
}

func (l *latch) without(work func()) {
	defer l.Unlock().Lock()
	work()
}

type Door struct {
	latch  latch
	knocks int
}

func (d *Door) knock() {
	defer d.latch.Lock().Unlock()
	d.knocks++
}

func (d *Door) Wait() {
	defer d.latch.Lock().Unlock()
	d.latch.without(d.knock)
}

func (d *Door) Insist() {
	defer d.latch.Lock().Unlock()
	d.knock() // want `d.knock locks d.latch while it is already locked`
}
