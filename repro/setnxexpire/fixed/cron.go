// Package fixed takes a cron job's lock and sets its expiry with one command.
package fixed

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
	// FIX: the key never exists without its expiry.
	return rdb.SetNX(ctx, key, host, interval).Result()
}
