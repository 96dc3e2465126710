package metrics

import "fixtures/doublelock/counter"

// Stats is one package further from the mutex.
type Stats struct{ Hits counter.Counter }

func (s *Stats) Hit() { s.Hits.Inc() }
