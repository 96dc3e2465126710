package fix

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

const lease = time.Minute

func handlesError(ctx context.Context, rdb *redis.Client, key string, work func() error) error {
	ok, err := rdb.SetNX(ctx, key, 1, 0).Result() // want "creates"
	if err != nil || !ok {
		return err
	}
	if err := rdb.Expire(ctx, key, 30*time.Second).Err(); err != nil {
		return err
	}
	return work()
}

func alone(ctx context.Context, rdb *redis.Client, key string) bool {
	ok := rdb.SetNX(ctx, key, 1, 0).Val() // want "creates"
	if ok {
		rdb.Expire(ctx, key, lease)
	}
	return ok
}

func first(ctx context.Context, rdb *redis.Client, key string, work func()) {
	if rdb.SetNX(ctx, key, 1, time.Duration(0)).Val() { // want "creates"
		_ = rdb.PExpire(ctx, key, 2*lease).Err()
		work()
	}
}
