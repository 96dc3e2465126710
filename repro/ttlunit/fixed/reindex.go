// Package fixed turns its number of seconds into a time.Duration.
package fixed

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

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
	// FIX: name the unit.
	won, err := rdb.SetNX(ctx, key, token, leaseSeconds*time.Second).Result()
	if err != nil {
		return err
	}
	if !won {
		return ErrBusy
	}
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return rebuild(ctx)
}
