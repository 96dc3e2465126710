// Package nofix has a deferred lock that an unlock cannot simply replace.
// It has no golden file, so a suggested fix fails the test.
package nofix

import "sync"

type Dial struct {
	mu    sync.Mutex
	level int
}

func (d *Dial) enter() { d.mu.Lock() }

// The wrapper has no known opposite.
func (d *Dial) Lower() {
	d.enter()
	defer d.enter() // want `already locked`
	d.level--
}
