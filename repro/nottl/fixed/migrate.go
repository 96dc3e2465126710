// Package fixed guards a schema migration with a lock that outlives a crash only briefly.
package fixed

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

// ErrBusy means that another process is migrating the schema.
var ErrBusy = errors.New("migration in progress")

// unlock deletes the lock only if it still holds our token.
var unlock = redis.NewScript(`
if redis.call("GET", KEYS[1]) == ARGV[1] then
	return redis.call("DEL", KEYS[1])
end
return 0`)

// Migrate calls apply unless another process is migrating the schema.
func Migrate(ctx context.Context, rdb *redis.Client, schema string, apply func(context.Context) error) error {
	key, token := "lock:migrate:"+schema, rand.Text()
	// FIX: Redis frees the lock if this process cannot.
	won, err := rdb.SetNX(ctx, key, token, 10*time.Minute).Result()
	if err != nil {
		return err
	}
	if !won {
		return ErrBusy
	}
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return apply(ctx)
}
