// Package single has one instance, and its test another.
package single

import "sync"

var hooks []func()

type Siren struct{ mu sync.Mutex }

func NewSiren() *Siren { return new(Siren) }

func (s *Siren) Arm(hook func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	hooks = append(hooks, hook)
}
