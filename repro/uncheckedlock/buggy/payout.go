// Package buggy takes SetNX's lack of an error to mean that it got the lock.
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

// Payout calls transfer unless another process is paying the seller.
func Payout(ctx context.Context, rdb *redis.Client, seller string, transfer func(context.Context) error) error {
	key, token := "lock:payout:"+seller, rand.Text()
	// BUG: a lock that is taken gives false, and no error.
	if err := rdb.SetNX(ctx, key, token, lease).Err(); err != nil {
		return err
	}
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return transfer(ctx)
}
