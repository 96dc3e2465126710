// Package circular gives fields of new objects values that are defined by those very fields.
package circular

import "sync"

type Lamp struct {
	mu, spare sync.Mutex
	lit, dark bool
	next      *Lamp
}

func newLamp() *Lamp { return &Lamp{} }

func (l *Lamp) isLit() bool { return l.lit }

func (l *Lamp) brighter() *Lamp {
	if l.lit {
		return l
	}
	return lamps[0]
}

var lamps []*Lamp

func (l *Lamp) touch() {
	l.spare.Lock()
	defer l.spare.Unlock()
}

func Toggle(mu *sync.Mutex) {
	l := newLamp()
	l.lit = !l.lit
	mu.Lock()
	if l.lit {
		return // want `this return leaves mu locked`
	}
	mu.Unlock()
}

func Swap(first bool) bool {
	l := newLamp()
	if first {
		l.lit = !l.dark
	} else {
		l.dark = !l.lit
	}
	return l.lit && l.dark
}

func Compare(first bool) bool {
	l := &Lamp{}
	if first {
		l.lit = l.dark == true
	} else {
		l.dark = l.lit != false
	}
	return l.lit && l.dark
}

func ThroughGetter() bool {
	l := newLamp()
	l.lit = !l.isLit()
	return l.lit && l.dark
}

func ThroughLiteral() bool {
	var lit bool
	get := func() bool { return lit }
	lit = !get()
	return lit && get()
}

func Advance(other *Lamp) {
	l := newLamp()
	step := func() *Lamp { return l.next }
	l.next = step().brighter()
	other.mu.Lock()
	defer other.mu.Unlock()
	l.next.touch()
}
