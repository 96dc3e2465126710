package batches

import (
	"sync"
	"time"
)

type tray struct {
	partial []int
	full    chan []int
}

func (t *tray) add(n int, stop <-chan struct{}) bool {
	t.partial = append(t.partial, n)
	if len(t.partial) < 100 {
		return true
	}
	select { // want `while holding s.writeMu`
	case t.full <- t.partial:
		t.partial = nil
		return true
	case <-stop:
		return false
	}
}

func (t *tray) batches() <-chan []int { return t.full }

type Shipper struct {
	writeMu sync.Mutex
	trays   []*tray
	stop    chan struct{}
}

func (s *Shipper) Start(depth int, tick <-chan time.Time, ship func([]int)) {
	t := &tray{full: make(chan []int, depth)}
	s.trays = append(s.trays, t)
	go s.run(t, tick, ship)
}

func (s *Shipper) Add(n int) bool {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	return s.trays[n%len(s.trays)].add(n, s.stop)
}

func (s *Shipper) run(t *tray, tick <-chan time.Time, ship func([]int)) {
	batches := t.batches()
	for {
		select {
		case batch := <-batches:
			ship(batch)
		case <-tick:
			s.writeMu.Lock()
			batch := t.partial
			t.partial = nil
			s.writeMu.Unlock()
			ship(batch)
		}
	}
}

type Outbox struct {
	mu    sync.Mutex
	draft []string
	ready chan []string
}

func NewOutbox(depth int, tick <-chan time.Time, send func([]string)) *Outbox {
	o := &Outbox{ready: make(chan []string, depth)}
	go func() {
		for {
			select {
			case letters := <-o.ready:
				send(letters)
			case <-tick:
				send(o.takeDraft())
			}
		}
	}()
	return o
}

func (o *Outbox) takeDraft() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	draft := o.draft
	o.draft = nil
	return draft
}

func (o *Outbox) Flush(abort <-chan struct{}) {
	o.mu.Lock()
	defer o.mu.Unlock()
	select { // want `o.ready while holding o.mu`
	case o.ready <- o.draft:
	case <-abort:
	}
}

// A full queue is retried by the caller, with the lock free in between.
func (o *Outbox) TryFlush(abort <-chan struct{}) (retry bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	select {
	case o.ready <- o.draft:
	case <-abort:
	default:
		return true
	}
	return false
}
