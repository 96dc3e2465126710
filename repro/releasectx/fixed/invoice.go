// Package fixed releases an invoice's lock even when the work was cancelled.
package fixed

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	lease     = 10 * time.Minute
	timeLimit = time.Minute
)

// ErrBusy means that another process is rendering the invoice.
var ErrBusy = errors.New("invoice is being rendered")

// unlock deletes the lock only if it still holds our token.
var unlock = redis.NewScript(`
if redis.call("GET", KEYS[1]) == ARGV[1] then
	return redis.call("DEL", KEYS[1])
end
return 0`)

// Render calls draw, within a time limit, unless another process is rendering the invoice.
func Render(ctx context.Context, rdb *redis.Client, invoice string, draw func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()

	key, token := "lock:invoice:"+invoice, rand.Text()
	won, err := rdb.SetNX(ctx, key, token, lease).Result()
	if err != nil {
		return err
	}
	if !won {
		return ErrBusy
	}
	// FIX: the release does not share the work's fate.
	defer unlock.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
	return draw(ctx)
}
