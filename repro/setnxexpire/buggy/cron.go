// Package buggy takes a cron job's lock with one command and sets its expiry with another.
package buggy

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

const interval = time.Minute

// TryLock reports whether this host is the one to run the job now.
// The lock is left to expire, so that the job runs once per interval.
func TryLock(ctx context.Context, rdb *redis.Client, job, host string) (bool, error) {
	key := "lock:cron:" + job
	won, err := rdb.SetNX(ctx, key, host, 0).Result()
	if err != nil || !won {
		return false, err
	}
	// BUG: if the process dies here, the lock never expires.
	if err := rdb.Expire(ctx, key, interval).Err(); err != nil {
		return false, err
	}
	return true, nil
}
