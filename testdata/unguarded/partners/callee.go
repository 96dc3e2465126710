package partners

import "sync"

// The partner is the other goroutine, and not the step that has just returned.
type Outbox struct {
	mu      sync.Mutex
	pending int
}

func NewOutbox(acks, ticks <-chan struct{}) *Outbox {
	o := &Outbox{}
	go func() {
		for range ticks {
			o.queue()
		}
	}()
	go func() {
		for range acks {
			o.confirm()
		}
	}()
	return o
}

func (o *Outbox) queue() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pending++
}

func (o *Outbox) confirm() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pending--
}

func (o *Outbox) Send() {
	o.queue()
	o.pending++ // want `o.pending is written without Outbox.mu; it races with confirm`
}
