// Package excused has paths that seem to keep a lock, and either cannot be taken or pass it on.
package excused

import (
	"errors"
	"sync"
	"sync/atomic"
)

var errBusy = errors.New("busy")

type Dock struct {
	mu       sync.Mutex
	freed    *sync.Cond
	ships    int
	east     *int
	west     *int
	borrowed atomic.Bool
}

func NewDock() *Dock {
	d := new(Dock)
	d.freed = sync.NewCond(&d.mu)
	return d
}

// The flag starts out false.
func (d *Dock) Moor(wait func()) error {
	var released bool
	d.mu.Lock()
	defer func() {
		if !released {
			d.mu.Unlock()
		}
	}()
	if d.ships > 3 {
		return errBusy
	}
	d.mu.Unlock()
	released = true
	wait()
	return nil
}

type Port struct{ dock *Dock }

// The variable is not nil while it leads to the lock.
func (p *Port) Inspect(wait func()) error {
	dock := p.dock
	defer func() {
		if dock != nil {
			dock.mu.Unlock()
		}
	}()
	dock.mu.Lock()
	if dock.ships == 0 {
		return errBusy
	}
	dock.mu.Unlock()
	dock = nil
	wait()
	return nil
}

// Whoever clears the flag unlocks.
func (d *Dock) Lend(use func()) {
	d.mu.Lock()
	d.borrowed.Store(true)
	use()
	if d.borrowed.CompareAndSwap(true, false) {
		d.mu.Unlock()
	}
}

// One of the two berths is set.
func (d *Dock) Berth() (n int) {
	d.mu.Lock()
	if d.east == nil && d.west == nil {
		d.mu.Unlock()
		return 0
	}
	if d.east != nil {
		n = *d.east
		d.mu.Unlock()
	} else if d.west != nil {
		n = *d.west
		d.mu.Unlock()
	}
	return n
}

// The cases may be all that there are.
func (d *Dock) Signal(flag func() int) {
	d.mu.Lock()
	if flag() == 1 {
		d.ships++
		d.mu.Unlock()
	} else if flag() == 2 {
		d.ships--
		d.mu.Unlock()
	}
}

// One case alone is no list.
func (d *Dock) Wave(flag func() int) {
	d.mu.Lock() // want `leaves d.mu locked`
	if flag() == 1 {
		d.ships++
		d.mu.Unlock()
	}
}

// The goroutine takes the lock for its starter.
func (d *Dock) Enter() {
	room := make(chan struct{})
	go func() {
		defer close(room)
		d.mu.Lock()
		for d.ships > 3 {
			d.freed.Wait()
		}
	}()
	<-room
	d.ships++
	d.mu.Unlock()
}

type Ledger struct {
	mu    sync.Mutex
	lines []string
}

type batch struct{ ledgers []*Ledger }

func (b batch) commit() error {
	for _, l := range b.ledgers {
		l.mu.Unlock()
	}
	if len(b.ledgers) > 9 {
		return errBusy
	}
	return nil
}

func send(b batch, queue chan<- batch) error {
	if len(queue) > 9 {
		return b.commit()
	}
	queue <- b
	return nil
}

// The batch releases the lock, whatever comes of it.
func (l *Ledger) Post(line string, queue chan<- batch) error {
	l.mu.Lock()
	if line == "" {
		l.mu.Unlock()
		return nil
	}
	l.lines = append(l.lines, line)
	if err := send(batch{[]*Ledger{l}}, queue); err != nil {
		return err
	}
	return nil
}

type Show struct{ acts int }

type Stage struct {
	mu      sync.Mutex
	current atomic.Pointer[Show]
}

// No show is no failure: Raise follows either way.
func (s *Stage) lower() *Show {
	s.mu.Lock()
	show := s.current.Swap(nil)
	if show == nil {
		return nil
	}
	return show
}

func (s *Stage) Raise(show *Show) {
	s.current.Store(show)
	s.mu.Unlock()
}

type Pad interface {
	sync.Locker
	WipeAndUnlock()
}

// Another of the lock's own methods may release it.
func Scribble(pad Pad, write func() bool) {
	done := false
	pad.Lock()
	defer func() {
		if done {
			pad.WipeAndUnlock()
		} else {
			pad.Unlock()
		}
	}()
	done = write()
}
