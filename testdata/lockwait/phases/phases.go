package phases

import "sync"

type Band struct {
	mu     sync.Mutex
	played int
}

// The goroutine that needs the lock is gone before the second Wait.
func (b *Band) Play() int {
	var wg sync.WaitGroup
	wg.Go(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.played++
	})
	wg.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	wg.Go(func() {})
	wg.Wait()
	return b.played
}
