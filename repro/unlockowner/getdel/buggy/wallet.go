// Package buggy checks who owns a wallet's lock with one command and deletes it with another.
package buggy

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

const lease = time.Minute

// WalletLock lets one process at a time change a wallet's balance.
type WalletLock struct {
	rdb   *redis.Client
	key   string
	token string
}

// NewWalletLock returns a lock that is not yet held.
func NewWalletLock(rdb *redis.Client, wallet string) *WalletLock {
	return &WalletLock{rdb: rdb, key: "lock:wallet:" + wallet, token: rand.Text()}
}

// TryLock reports whether it got the lock, which lasts for one lease.
func (l *WalletLock) TryLock(ctx context.Context) (bool, error) {
	return l.rdb.SetNX(ctx, l.key, l.token, lease).Result()
}

// Unlock releases the lock.
func (l *WalletLock) Unlock(ctx context.Context) error {
	owner, err := l.rdb.Get(ctx, l.key).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		return err
	}
	if owner != l.token {
		return nil
	}
	// BUG: the lease may have run out, and the lock changed hands, since the GET.
	return l.rdb.Del(ctx, l.key).Err()
}
