// Package fixed waits before it asks for a cart's lock again.
package fixed

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	lease      = time.Minute
	retryDelay = 20 * time.Millisecond
)

// unlock deletes the lock only if it still holds our token.
var unlock = redis.NewScript(`
if redis.call("GET", KEYS[1]) == ARGV[1] then
	return redis.call("DEL", KEYS[1])
end
return 0`)

// EditCart waits for the cart's lock, then calls edit.
func EditCart(ctx context.Context, rdb *redis.Client, cart string, edit func(context.Context) error) error {
	key, token := "lock:cart:"+cart, rand.Text()
	for {
		won, err := rdb.SetNX(ctx, key, token, lease).Result()
		if err != nil {
			return err
		}
		if won {
			break
		}
		select { // FIX: wait between attempts
		case <-time.After(retryDelay):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return edit(ctx)
}
