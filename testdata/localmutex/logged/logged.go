// Package logged has a mutex to spare around its own variables, and logs meanwhile.
package logged

import (
	"sync"

	"fixtures/localmutex/logged/journal"
)

func Gather(results <-chan string) (all []string) {
	var mu sync.Mutex
	for result := range results {
		mu.Lock()
		journal.Note(result)
		journal.Record(result)
		all = append(all, result)
		mu.Unlock()
	}
	return all
}
