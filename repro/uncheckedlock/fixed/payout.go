// Package fixed looks at SetNX's answer as well as its error.
package fixed

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

const lease = time.Minute

// ErrBusy means that another process is paying the seller.
var ErrBusy = errors.New("payout in progress")

// unlock deletes the lock only if it still holds our token.
var unlock = redis.NewScript(`
if redis.call("GET", KEYS[1]) == ARGV[1] then
	return redis.call("DEL", KEYS[1])
end
return 0`)

// Payout calls transfer unless another process is paying the seller.
func Payout(ctx context.Context, rdb *redis.Client, seller string, transfer func(context.Context) error) error {
	key, token := "lock:payout:"+seller, rand.Text()
	won, err := rdb.SetNX(ctx, key, token, lease).Result()
	if err != nil {
		return err
	}
	if !won { // FIX: a lock that is taken gives false, and no error
		return ErrBusy
	}
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return transfer(ctx)
}
