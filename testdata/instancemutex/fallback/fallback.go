// Package fallback reaches a global only on a side road, far from what its lock is for.
package fallback

import "sync"

var journal *[]string

func openJournal() { journal = new([]string) }

func label(name string, durable func() error) string {
	if durable() != nil {
		if journal == nil {
			openJournal()
		}
	}
	return name + ".log"
}

type job struct {
	mu   sync.Mutex
	file string
}

func (j *job) begin(name string, durable func() error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.file = label(name, durable)
}

func Run(names []string, durable func() error) {
	for _, name := range names {
		go (&job{}).begin(name, durable)
	}
}
