// Package tick takes a lock to mark a moment as done, and lets it expire.
package tick

import (
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/store"
)

func Chime(rdb *redis.Client, minute string, ring func()) {
	if store.TryLock(rdb, "chime:"+minute, "rung", time.Minute) {
		ring()
	}
}
