package racyacquire

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// The lock is held already. It only gets a new name.
func RenameLock(ctx context.Context, rdb *redis.Client, name string) error {
	holder, err := rdb.Get(ctx, "old-lock:"+name).Result()
	if err != nil {
		return err
	}
	if _, err := rdb.Get(ctx, "lock:"+name).Result(); err == nil {
		return nil
	}
	return rdb.Set(ctx, "lock:"+name, holder, 0).Err()
}
