package goredis6

import (
	"context"
	"time"

	"github.com/go-redis/redis"

	"fixtures/distributed/scripts"
)

var release = redis.NewScript(scripts.Release)

func right(ctx context.Context, c *redis.Client, token string, work func()) {
	if !c.SetNX("kiln", token, time.Minute).Val() {
		return
	}
	defer release.Run(c, []string{"kiln"}, token)
	work()
}

func split(ctx context.Context, c redis.Cmdable, until time.Time) {
	if c.SetNX("seen", 1, 0).Val() { // want "setnxexpire"
		c.ExpireAt("seen", until)
	}
}

func careless(ctx context.Context, c redis.UniversalClient, work func()) {
	if c.SetNX("lock:press", 1, time.Minute).Err() != nil { // want "uncheckedlock"
		return
	}
	defer c.Del("lock:press") // want "unlockowner"
	work()
}

func watched(ctx context.Context, c *redis.Client, token string, work func()) {
	if !c.SetNX("lathe", token, time.Minute).Val() {
		return
	}
	work()
	c.Watch(func(tx *redis.Tx) error {
		if tx.Get("lathe").Val() != token {
			return nil
		}
		_, err := tx.Pipelined(func(p redis.Pipeliner) error { return p.Del("lathe").Err() })
		return err
	}, "lathe")
}
