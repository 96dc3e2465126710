// Package gauge exports only the implementation that cannot be changed.
package gauge

type Gauge interface {
	Add(int)
	Value() int
}

func New() Gauge { return new(live) }

type live int

func (l *live) Add(n int)  { *l += live(n) }
func (l *live) Value() int { return int(*l) }

type Frozen int

func (Frozen) Add(int)      { panic("frozen") }
func (f Frozen) Value() int { return int(f) }
