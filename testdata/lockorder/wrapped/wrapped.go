// Package wrapped has a mutex type of its own, whose inside no message names.
package wrapped

import "sync"

type mutex struct{ inner sync.Mutex }

func (m *mutex) Lock()   { m.inner.Lock() }
func (m *mutex) Unlock() { m.inner.Unlock() }

type Bar struct{ tap, till mutex }

func (b *Bar) Pour() {
	b.tap.Lock()
	defer b.tap.Unlock()
	b.till.Lock()
	defer b.till.Unlock()
}

func (b *Bar) Charge() {
	b.till.Lock()
	defer b.till.Unlock()
	b.tap.Lock() // want `Charge takes Bar.till before Bar.tap, but Pour takes Bar.tap before Bar.till;`
	defer b.tap.Unlock()
}
