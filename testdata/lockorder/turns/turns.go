// Package turns has opposite orders that come one after the other.
package turns

import "sync"

// Letters go straight to the desk only once the backlog has been handed over.
type Mailroom struct {
	desk, tray sync.Mutex
	handedOver bool
}

func (m *Mailroom) Receive() {
	m.tray.Lock()
	defer m.tray.Unlock()
	if m.handedOver {
		m.desk.Lock()
		defer m.desk.Unlock()
	}
}

func (m *Mailroom) emptyTray() {
	m.tray.Lock()
	defer m.tray.Unlock()
	m.handedOver = true
}

func (m *Mailroom) HandOver() {
	m.desk.Lock()
	defer m.desk.Unlock()
	m.emptyTray()
}

// The only other order belongs to a goroutine that has ended.
type Line struct {
	in, out sync.Mutex
	workers sync.WaitGroup
}

func (l *Line) Connect() {
	l.workers.Go(func() {
		l.in.Lock()
		defer l.in.Unlock()
		l.out.Lock()
		defer l.out.Unlock()
	})
}

func (l *Line) Clear() {
	l.workers.Wait()
	l.out.Lock()
	defer l.out.Unlock()
	l.in.Lock()
	defer l.in.Unlock()
}

// load runs only on a shop that nobody else has yet.
type Shop struct{ till, stock sync.Mutex }

func NewShop() *Shop {
	shop := &Shop{}
	shop.load()
	return shop
}

func (s *Shop) load() {
	s.stock.Lock()
	defer s.stock.Unlock()
	s.till.Lock()
	defer s.till.Unlock()
}

func (s *Shop) Sell() {
	s.till.Lock()
	defer s.till.Unlock()
	s.stock.Lock()
	defer s.stock.Unlock()
}

// A flag that goes up and down again orders nothing.
type Lift struct {
	doors, motor sync.Mutex
	moving       bool
}

func (l *Lift) Halt() {
	l.motor.Lock()
	defer l.motor.Unlock()
	if l.moving {
		l.doors.Lock()
		defer l.doors.Unlock()
	}
	l.moving = false
}

func (l *Lift) run() {
	l.motor.Lock()
	defer l.motor.Unlock()
	l.moving = true
}

func (l *Lift) Leave() {
	l.doors.Lock()
	defer l.doors.Unlock()
	l.run() // want `each can end up waiting`
}
