package etcd

import (
	"context"
	"time"

	"go.etcd.io/etcd/client/v3/concurrency"
)

var lease = concurrency.WithTTL(int(10 * time.Second)) // want "ttlunit"

func right(ctx context.Context, m *concurrency.Mutex, work func()) {
	if m.TryLock(ctx) != nil {
		return
	}
	defer m.Unlock(context.Background())
	work()
}

func careless(ctx context.Context, s *concurrency.Session, work func()) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	m := concurrency.NewMutex(s, "/press")
	_ = m.Lock(ctx) // want "uncheckedlock"
	work()
	m.Unlock(ctx) // want "releasectx"
}

// Closing the session releases the lock, whatever becomes of the context.
func withOwnSession(ctx context.Context, s *concurrency.Session, work func()) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	defer s.Close()
	m := concurrency.NewMutex(s, "/press")
	if m.Lock(ctx) != nil {
		return
	}
	defer m.Unlock(ctx)
	work()
}
