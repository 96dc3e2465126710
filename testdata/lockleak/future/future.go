// Package future makes objects that are locked until they have a value.
package future

import "sync"

type future struct {
	mu    sync.Mutex
	value string
}

func pending() *future {
	f := new(future)
	f.mu.Lock()
	return f
}

func (f *future) settle(value string) {
	f.value = value
	f.mu.Unlock()
}

var futures sync.Map

// The loser of the race drops a future that no one else has seen.
func Compute(key string) {
	f := pending()
	if _, lost := futures.LoadOrStore(key, f); lost {
		return
	}
	f.settle(key)
}
