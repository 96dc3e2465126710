// Package buggy looks whether a ride's lock is free with one command and takes it with another.
package buggy

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

const lease = time.Minute

// ErrBusy means that another process is dispatching the ride.
var ErrBusy = errors.New("ride is being dispatched")

// unlock deletes the lock only if it still holds our token.
var unlock = redis.NewScript(`
if redis.call("GET", KEYS[1]) == ARGV[1] then
	return redis.call("DEL", KEYS[1])
end
return 0`)

func acquire(ctx context.Context, rdb *redis.Client, key, token string) (bool, error) {
	held, err := rdb.Exists(ctx, key).Result()
	if err != nil || held > 0 {
		return false, err
	}
	// BUG: another process may have seen the same free lock.
	if err := rdb.Set(ctx, key, token, lease).Err(); err != nil {
		return false, err
	}
	return true, nil
}

// Dispatch calls assignDriver unless another process is dispatching the ride.
func Dispatch(ctx context.Context, rdb *redis.Client, ride string, assignDriver func(context.Context) error) error {
	key, token := "lock:ride:"+ride, rand.Text()
	won, err := acquire(ctx, rdb, key, token)
	if err != nil {
		return err
	}
	if !won {
		return ErrBusy
	}
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return assignDriver(ctx)
}
