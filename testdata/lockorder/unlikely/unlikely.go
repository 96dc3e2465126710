// Package unlikely has cycles that are too often harmless to report.
package unlikely

import "sync"

// Two readers meet, so it takes a writer at just that time.
type Atlas struct {
	index sync.RWMutex
	pages sync.Mutex
}

func (a *Atlas) Look() {
	a.index.RLock()
	defer a.index.RUnlock()
	a.pages.Lock()
	defer a.pages.Unlock()
}

func (a *Atlas) Mark() {
	a.pages.Lock()
	defer a.pages.Unlock()
	a.index.RLock()
	defer a.index.RUnlock()
}

func (a *Atlas) Rebuild() {
	a.index.Lock()
	defer a.index.Unlock()
}

// A draft and its original never swap roles.
type Essay struct {
	text, notes sync.Mutex
	words       int
}

func Publish(original, draft *Essay) {
	original.text.Lock()
	defer original.text.Unlock()
	draft.notes.Lock()
	defer draft.notes.Unlock()
}

func Compare(draft, original *Essay) {
	draft.notes.Lock()
	defer draft.notes.Unlock()
	original.text.Lock()
	defer original.text.Unlock()
}

// Tests decide when a double runs.
type fakeOven struct{ door, timer sync.Mutex }

func (o *fakeOven) Bake() {
	o.door.Lock()
	defer o.door.Unlock()
	o.timer.Lock()
	defer o.timer.Unlock()
}

func (o *fakeOven) Ring() {
	o.timer.Lock()
	defer o.timer.Unlock()
	o.door.Lock()
	defer o.door.Unlock()
}

// The way to the second lock is long, and has conditions.
type Lift struct {
	car, shaft sync.Mutex
	skip       func() bool
}

func (l *Lift) Call() {
	l.car.Lock()
	defer l.car.Unlock()
	l.move()
}

func (l *Lift) move() {
	if l.skip() {
		return
	}
	l.descend()
}

func (l *Lift) descend() {
	l.shaft.Lock()
	defer l.shaft.Unlock()
}

func (l *Lift) Service() {
	l.shaft.Lock()
	defer l.shaft.Unlock()
	l.car.Lock()
	defer l.car.Unlock()
}

// A long cycle in which someone only reads.
type Relay struct {
	first         sync.RWMutex
	second, third sync.Mutex
}

func (r *Relay) One() {
	r.first.RLock()
	defer r.first.RUnlock()
	r.second.Lock()
	defer r.second.Unlock()
}

func (r *Relay) Two() {
	r.second.Lock()
	defer r.second.Unlock()
	r.third.Lock()
	defer r.third.Unlock()
}

func (r *Relay) Three() {
	r.third.Lock()
	defer r.third.Unlock()
	r.first.Lock()
	defer r.first.Unlock()
}

// The two conditions never hold together.
type Tap struct {
	hot, cold sync.Mutex
	asks      func(string) bool
}

func (t *Tap) Pour() int {
	if t.asks("hot") {
		t.hot.Lock()
		defer t.hot.Unlock()
	}
	if t.asks("cold") {
		t.cold.Lock()
		defer t.cold.Unlock()
	}
	return 0
}

func (t *Tap) Mix() {
	t.cold.Lock()
	defer t.cold.Unlock()
	t.hot.Lock()
	defer t.hot.Unlock()
}
