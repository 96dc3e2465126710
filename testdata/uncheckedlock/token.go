package uncheckedlock

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

func TryLockStall(ctx context.Context, rdb *redis.Client, key string) string {
	token := rand.Text()
	if ok, err := rdb.SetNX(ctx, key, token, time.Minute).Result(); err != nil || !ok {
		return ""
	}
	return token
}

// An empty token is the refusal.
func TryLockStallTwice(ctx context.Context, rdb *redis.Client, key string) string {
	if token := TryLockStall(ctx, rdb, key); token != "" {
		return token
	}
	time.Sleep(time.Second)
	if token := TryLockStall(ctx, rdb, key); token != "" {
		return token
	}
	return ""
}
