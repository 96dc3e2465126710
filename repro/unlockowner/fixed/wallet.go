// Package fixed releases a wallet's lock only while it is still the owner.
package fixed

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

const lease = time.Minute

var compareAndDelete = redis.NewScript(`
if redis.call("GET", KEYS[1]) == ARGV[1] then
	return redis.call("DEL", KEYS[1])
end
return 0`)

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
	// FIX: Redis compares the token and deletes the key in one step.
	return compareAndDelete.Run(ctx, l.rdb, []string{l.key}, l.token).Err()
}
