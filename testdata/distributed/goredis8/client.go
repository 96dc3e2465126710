package goredis8

import (
	"context"
	"time"

	"github.com/go-redis/redis/v8"

	"fixtures/distributed/scripts"
)

var release = redis.NewScript(scripts.Release)

func right(ctx context.Context, c *redis.Client, token string, work func()) {
	if !c.SetNX(ctx, "kiln", token, time.Minute).Val() {
		return
	}
	defer release.Run(ctx, c, []string{"kiln"}, token)
	work()
}

func split(ctx context.Context, c redis.Cmdable, until time.Time) {
	if c.SetNX(ctx, "seen", 1, 0).Val() { // want "setnxexpire"
		c.ExpireAt(ctx, "seen", until)
	}
}

func careless(ctx context.Context, c redis.UniversalClient, work func()) {
	if c.SetNX(ctx, "lock:press", 1, time.Minute).Err() != nil { // want "uncheckedlock"
		return
	}
	defer c.Del(ctx, "lock:press") // want "unlockowner"
	work()
}

func watched(ctx context.Context, c *redis.Client, token string, work func()) {
	if !c.SetNX(ctx, "lathe", token, time.Minute).Val() {
		return
	}
	work()
	c.Watch(ctx, func(tx *redis.Tx) error {
		if tx.Get(ctx, "lathe").Val() != token {
			return nil
		}
		_, err := tx.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Del(ctx, "lathe").Err() })
		return err
	}, "lathe")
}
