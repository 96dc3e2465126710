// Package fixed is a sound lock on one Redis server: SET NX PX with a random
// token, a release that compares the token, and backoff between attempts.
package fixed

import (
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	firstDelay = 5 * time.Millisecond
	maxDelay   = 50 * time.Millisecond
)

var compareAndDelete = redis.NewScript(`
if redis.call("GET", KEYS[1]) == ARGV[1] then
	return redis.call("DEL", KEYS[1])
end
return 0`)

// Mutex is a lock shared by all processes that use the same Redis and name.
type Mutex struct {
	rdb   *redis.Client
	key   string
	lease time.Duration
	token string
}

// NewMutex returns a lock that, once taken, lasts for at most the lease.
func NewMutex(rdb *redis.Client, name string, lease time.Duration) *Mutex {
	return &Mutex{rdb: rdb, key: "lock:" + name, lease: lease, token: rand.Text()}
}

// TryLock makes one attempt and reports whether it got the lock.
func (m *Mutex) TryLock(ctx context.Context) (bool, error) {
	// FIX: one command sets the key and its expiry. Redis drops a dead holder's
	// lock by itself, so there is nothing to take over.
	err := m.rdb.Do(ctx, "SET", m.key, m.token, "NX", "PX", m.lease.Milliseconds()).Err()
	if errors.Is(err, redis.Nil) {
		return false, nil
	}
	return err == nil, err
}

// Lock waits until it has the lock or ctx is done.
func (m *Mutex) Lock(ctx context.Context) error {
	for delay := firstDelay; ; delay = min(2*delay, maxDelay) {
		if won, err := m.TryLock(ctx); won || err != nil {
			return err
		}
		select { // FIX: back off, with jitter so that the waiters spread out
		case <-time.After(delay + mathrand.N(delay)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Unlock releases the lock.
func (m *Mutex) Unlock(ctx context.Context) error {
	// FIX: Redis compares the token and deletes the key in one step.
	return compareAndDelete.Run(ctx, m.rdb, []string{m.key}, m.token).Err()
}
