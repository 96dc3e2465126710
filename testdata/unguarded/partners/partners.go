// Package partners has several writes that an unlocked read could be shown against.
package partners

import "sync"

type Line struct {
	mu      sync.Mutex // guards carrier
	carrier string
	faults  chan string
}

func (l *Line) Dial(carrier string) {
	if carrier != "" {
		l.mu.Lock()
		l.carrier = carrier
		l.mu.Unlock()
	}
	go l.watch()
}

func (l *Line) watch() {
	for carrier := range l.faults {
		l.mu.Lock()
		l.carrier = carrier
		l.mu.Unlock()
		l.greet()
	}
}

// Dial has written before this goroutine starts, and the other write is its own.
func (l *Line) greet() { println(l.carrier) }

// The write that is shown is the one that goes on happening.
func (l *Line) Carrier() string {
	return l.carrier // want `l.carrier is read without Line.mu; it races with watch`
}

type Exchange struct {
	mu    sync.Mutex
	lines map[string]bool
}

func Install(names []string) *Exchange { return newExchange(names) }

func newExchange(names []string) *Exchange {
	e := &Exchange{lines: map[string]bool{}}
	e.wire(names)
	return e
}

func (e *Exchange) wire(names []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, name := range names {
		e.lines[name] = true
	}
}

func (e *Exchange) Bootstrap(name string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lines[name] = true
}

// Nothing else is using the exchange by then.
func (e *Exchange) Release() { clear(e.lines) }

func (e *Exchange) Cut(name string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.lines, name)
}

func (e *Exchange) Ring(name string) {
	go func() {
		println(e.lines[name]) // want `it races with Cut`
	}()
}
