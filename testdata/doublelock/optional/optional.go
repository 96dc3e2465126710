// Package optional calls back under a global lock that only the global registry takes.
package optional

import "sync"

var (
	mu      sync.Mutex
	Default = New()
)

type Registry struct{ names []string }

func New() *Registry { return &Registry{} }

func (r *Registry) Each(visit func(string)) {
	if r == Default {
		mu.Lock()
		defer mu.Unlock()
	}
	for _, name := range r.names {
		visit(name)
	}
}

func EachDefault(visit func(string)) {
	mu.Lock()
	defer mu.Unlock()
	for _, name := range Default.names {
		visit(name)
	}
}

func Publish(name string) {
	mu.Lock()
	defer mu.Unlock()
	Default.names = append(Default.names, name)
}

func Merge(load func() *Registry) {
	load().Each(func(name string) { Publish(name) })
}

func Repeat() {
	EachDefault(func(name string) {
		Publish(name) // want `Publish locks mu while it is already locked`
	})
}
