// Package buggy waits for its worker while holding the lock that the worker needs.
package buggy

import "sync"

// Batcher sends events in the background. It is safe for concurrent use.
type Batcher struct {
	wake   chan struct{}
	worker sync.WaitGroup

	mu      sync.Mutex
	pending []string
	closed  bool
}

// Start starts the worker, which passes batches to send until Close.
func (b *Batcher) Start(send func(events []string)) {
	b.wake = make(chan struct{}, 1)
	b.worker.Go(func() {
		for range b.wake {
			send(b.take())
		}
		send(b.take())
	})
}

func (b *Batcher) take() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	events := b.pending
	b.pending = nil
	return events
}

// Add queues an event, unless the batcher is closed.
func (b *Batcher) Add(event string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return
	}
	b.pending = append(b.pending, event)
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// Close returns once every queued event has been sent.
func (b *Batcher) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	close(b.wake)
	b.worker.Wait() // BUG: the worker needs b.mu for its last batch
}
