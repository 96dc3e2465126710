// Package buggy is the Redis lock that tutorials used to teach: SETNX a deadline,
// EXPIRE the key, take over a stale lock with GETSET, and loop until it works.
package buggy

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

// Mutex is a lock shared by all processes that use the same Redis and name.
type Mutex struct {
	rdb   *redis.Client
	key   string
	lease time.Duration
}

// NewMutex returns a lock that, once taken, lasts for at most the lease.
func NewMutex(rdb *redis.Client, name string, lease time.Duration) *Mutex {
	return &Mutex{rdb: rdb, key: "lock:" + name, lease: lease}
}

// TryLock makes one attempt and reports whether it got the lock.
func (m *Mutex) TryLock(ctx context.Context) (bool, error) {
	deadline := time.Now().Add(m.lease).UnixMilli()
	won, err := m.rdb.SetNX(ctx, m.key, deadline, 0).Result()
	if err != nil {
		return false, err
	}
	if !won {
		if won, err = m.takeOver(ctx, deadline); !won {
			return false, err
		}
	}
	// BUG: if the process dies here, the key never expires.
	if err := m.rdb.Expire(ctx, m.key, m.lease).Err(); err != nil {
		return false, err
	}
	return true, nil
}

// takeOver claims a lock whose holder has missed its deadline.
func (m *Mutex) takeOver(ctx context.Context, deadline int64) (bool, error) {
	seen, err := m.rdb.Get(ctx, m.key).Int64()
	if err != nil || seen > time.Now().UnixMilli() {
		return false, unlessMissing(err)
	}
	// BUG: a contender that loses here has still overwritten the winner's deadline.
	previous, err := m.rdb.GetSet(ctx, m.key, deadline).Int64()
	if err != nil {
		return false, unlessMissing(err)
	}
	return previous == seen, nil
}

func unlessMissing(err error) error {
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return err
}

// Lock waits until it has the lock or ctx is done.
func (m *Mutex) Lock(ctx context.Context) error {
	for {
		if won, err := m.TryLock(ctx); won || err != nil {
			return err
		}
		// BUG: no wait before the next attempt.
	}
}

// Unlock releases the lock.
func (m *Mutex) Unlock(ctx context.Context) error {
	// BUG: once the lease has run out, this is the next holder's lock.
	return m.rdb.Del(ctx, m.key).Err()
}
