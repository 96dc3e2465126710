// Package generic locks through methods that have type parameters.
package generic

import (
	"sync"

	"fixtures/doublelock/generic/box"
)

type Settings struct {
	mu     sync.Mutex
	values map[string]any
}

func (s *Settings) Get[T any](name string) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	value, _ := s.values[name].(T)
	return value
}

func (s *Settings) Double(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values[name] = 2 * s.Get[int](name) // want `s.Get.* locks s.mu while it is already locked`
}

func (s *Settings) Rename(from, to string) {
	get := s.Get[string]
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values[to] = get(from) // want `get locks s.mu while it is already locked`
}

func (s *Settings) Copy(from, to string) {
	value := s.Get[string](from)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values[to] = value
}

func Shares(b *box.Box[int]) []float64 {
	return b.Map(func(n int) float64 {
		return float64(n) / float64(b.Len()) // want `b.Len locks b.mu while it is already locked`
	})
}
