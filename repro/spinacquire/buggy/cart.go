// Package buggy asks for a cart's lock again the instant it is refused.
package buggy

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

const lease = time.Minute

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
		// BUG: each waiter floods the server that the holder needs too.
	}
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return edit(ctx)
}
