// Package logged makes a mutex only because a callee asks for one, and that callee logs.
package logged

import (
	"sync"

	"fixtures/localmutex/logged/trace"
)

func fetch(mu *sync.Mutex, done map[string]bool, name string) {
	mu.Lock()
	defer mu.Unlock()
	trace.Note(name)
	done[name] = true
}

func fetchOne(name string) { fetch(&sync.Mutex{}, map[string]bool{}, name) }

func FetchAll(names []string) {
	for _, name := range names {
		go fetchOne(name)
	}
}
