// Command command has two orders that only its event loop uses, and two that a goroutine of its own shares.
package main

import "sync"

type screen struct {
	header, footer sync.Mutex
	clock, alarm   sync.Mutex
}

func (s *screen) Update() {
	s.header.Lock()
	defer s.header.Unlock()
	s.footer.Lock()
	defer s.footer.Unlock()
}

func (s *screen) View() {
	s.footer.Lock()
	defer s.footer.Unlock()
	s.header.Lock()
	defer s.header.Unlock()
}

func (s *screen) tick() {
	s.clock.Lock()
	defer s.clock.Unlock()
	s.alarm.Lock()
	defer s.alarm.Unlock()
}

func (s *screen) Snooze() {
	s.alarm.Lock()
	defer s.alarm.Unlock()
	s.clock.Lock() // want `each can end up waiting`
	defer s.clock.Unlock()
}

var loop func(model any)

func main() {
	s := &screen{}
	go s.tick()
	loop(s)
}
