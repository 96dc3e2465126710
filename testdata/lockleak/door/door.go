package door

import "fixtures/lockleak/latch"

// A Door is one package further from the mutex.
type Door struct{ l latch.Latch }

func (d *Door) Enter() { d.l.Acquire() }
func (d *Door) Leave() { d.l.Release() }

// Hold enters and returns the way to leave.
func (d *Door) Hold() func() {
	d.Enter()
	return d.Leave
}
