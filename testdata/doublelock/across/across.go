package across

import (
	"fixtures/doublelock/counter"
	"fixtures/doublelock/metrics"
)

func Bump(c *counter.Counter) {
	c.Lock()
	defer c.Unlock()
	c.Inc() // want `already locked`
}

func Record(s *metrics.Stats) {
	s.Hits.Lock()
	defer s.Hits.Unlock()
	s.Hit() // want `already locked`
}

func Nested(c *counter.Counter) {
	c.Do(func() {
		c.Inc() // want `already locked`
	})
}

// The callback locks another counter.
func Both(c *counter.Counter, s *metrics.Stats) {
	c.Do(s.Hit)
}
