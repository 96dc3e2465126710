// Package buggy passes a number of seconds where go-redis expects a time.Duration.
package buggy

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/redis/go-redis/v9"
)

const leaseSeconds = 300

// ErrBusy means that another process is rebuilding the index.
var ErrBusy = errors.New("index is being rebuilt")

// unlock deletes the lock only if it still holds our token.
var unlock = redis.NewScript(`
if redis.call("GET", KEYS[1]) == ARGV[1] then
	return redis.call("DEL", KEYS[1])
end
return 0`)

// Reindex calls rebuild unless another process is rebuilding the search index.
func Reindex(ctx context.Context, rdb *redis.Client, index string, rebuild func(context.Context) error) error {
	key, token := "lock:index:"+index, rand.Text()
	// BUG: this is 300 nanoseconds, which go-redis rounds up to 1 ms.
	won, err := rdb.SetNX(ctx, key, token, leaseSeconds).Result()
	if err != nil {
		return err
	}
	if !won {
		return ErrBusy
	}
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return rebuild(ctx)
}
