// Package sorted has opposite orders that its callers keep from meeting.
package sorted

import (
	"strings"
	"sync"
)

type Lockers struct{ doors [8]sync.Mutex }

func (l *Lockers) openBoth(i, j int) {
	l.doors[i].Lock()
	defer l.doors[i].Unlock()
	l.doors[j].Lock()
	defer l.doors[j].Unlock()
}

func (l *Lockers) Swap(i, j int) {
	if i != j {
		l.openBoth(min(i, j), max(i, j))
	}
}

type Purse struct {
	mu    sync.Mutex
	owner string
}

func hold(a, b *Purse) {
	a.mu.Lock()
	defer a.mu.Unlock()
	b.mu.Lock()
	defer b.mu.Unlock()
}

func trade(a, b *Purse) {
	switch strings.Compare(a.owner, b.owner) {
	case -1:
		hold(a, b)
	case 1:
		hold(b, a)
	}
}

func Market(a, b *Purse) {
	go trade(a, b)
	go trade(b, a)
}

type Sluice struct{ keeper, upper, lower sync.Mutex }

func NewSluice() *Sluice {
	s := new(Sluice)
	s.drain()
	return s
}

func (s *Sluice) fill() {
	s.upper.Lock()
	defer s.upper.Unlock()
	s.lower.Lock()
	defer s.lower.Unlock()
}

func (s *Sluice) drain() {
	s.lower.Lock()
	defer s.lower.Unlock()
	s.upper.Lock()
	defer s.upper.Unlock()
}

func (s *Sluice) Fill() {
	s.keeper.Lock()
	defer s.keeper.Unlock()
	s.fill()
}

func (s *Sluice) Drain() {
	s.keeper.Lock()
	defer s.keeper.Unlock()
	s.drain()
}

type Pump struct{ valve, motor sync.Mutex }

// Nothing else runs yet.
func (p *Pump) Init() {
	p.motor.Lock()
	defer p.motor.Unlock()
	p.valve.Lock()
	defer p.valve.Unlock()
}

func (p *Pump) Stroke() {
	p.valve.Lock()
	defer p.valve.Unlock()
	p.motor.Lock()
	defer p.motor.Unlock()
}
