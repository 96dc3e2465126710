// Package box has methods with type parameters of their own.
package box

import "sync"

type Box[T any] struct {
	mu    sync.Mutex
	items []T
}

func (b *Box[T]) Map[U any](convert func(T) U) (converted []U) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, item := range b.items {
		converted = append(converted, convert(item))
	}
	return converted
}

func (b *Box[T]) Len() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.items)
}
