// Package permit keeps two orders apart with a semaphore.
package permit

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

type Works struct {
	permit       *semaphore.Weighted
	road, signal sync.Mutex
}

func (w *Works) Dig(ctx context.Context) {
	w.road.Lock()
	defer w.road.Unlock()
	if w.permit.Acquire(ctx, 1) == nil {
		w.signal.Lock()
		w.signal.Unlock()
		w.permit.Release(1)
	}
}

func (w *Works) Patrol(ctx context.Context, look func()) {
	if w.permit.Acquire(ctx, 1) != nil {
		return
	}
	defer func() {
		w.signal.Lock()
		defer w.signal.Unlock()
		w.road.Lock()
		w.road.Unlock()
		w.permit.Release(1)
	}()
	look()
}
