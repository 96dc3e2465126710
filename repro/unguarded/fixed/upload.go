// Package fixed reads an upload's progress under the mutex that guards it.
package fixed

import "sync"

type progress struct {
	total int

	mu   sync.Mutex
	sent int // guarded by mu
}

func (p *progress) advance(bytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sent += bytes
}

func (p *progress) complete() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sent == p.total
}

func (p *progress) percent() int {
	p.mu.Lock() // FIX: reads need the mutex too
	defer p.mu.Unlock()
	return 100 * p.sent / p.total
}

// Upload sends a file's parts in parallel, shows the progress after each,
// and reports whether all of them arrived.
func Upload(parts, partSize int, send func(part int) error, show func(part, percent int)) bool {
	p := &progress{total: parts * partSize}
	var wg sync.WaitGroup
	for part := range parts {
		wg.Go(func() {
			if err := send(part); err != nil {
				return
			}
			p.advance(partSize)
			show(part, p.percent())
		})
	}
	wg.Wait()
	return p.complete()
}
