// Package readers sets a global under a read lock, which was never meant to keep anyone out.
package readers

import "sync"

var searched bool

type Index struct {
	mu    sync.RWMutex
	words []string
}

var English, French = new(Index), new(Index)

func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	searched = true
	return len(x.words)
}

var fallback *Index

// Only the instance of one name gets to the write.
func (x *Index) Rebuild(language string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if language == "en" {
		fallback = x
	}
}
