package goredis9

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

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

func conditional(ctx context.Context, c *redis.Client, token string, work func()) {
	if c.SetArgs(ctx, "drill", token, redis.SetArgs{Mode: "NX", TTL: time.Minute}).Err() != nil {
		return
	}
	defer c.DelExArgs(ctx, "drill", redis.DelExArgs{Mode: "IFEQ", MatchValue: token})
	go func() {
		for range time.Tick(time.Second) {
			c.SetIFEQ(ctx, "drill", token, token, time.Minute)
		}
	}()
	work()
}

func matchWithoutMode(ctx context.Context, c *redis.Client, token string, work func()) {
	if c.SetArgs(ctx, "saw", token, redis.SetArgs{Mode: "NX", TTL: time.Minute}).Err() != nil {
		return
	}
	defer c.DelExArgs(ctx, "saw", redis.DelExArgs{MatchValue: token}) // want "unlockowner"
	work()
}

// With Get, redis.Nil means that the key was free.
func inverted(ctx context.Context, c *redis.Client, token string, work func()) {
	if c.SetArgs(ctx, "plane", token, redis.SetArgs{Mode: "NX", TTL: time.Minute, Get: true}).Err() != redis.Nil {
		return
	}
	defer c.Do(ctx, "delifeq", "plane", token)
	work()
}

func several(ctx context.Context, c *redis.Client, token string, work func()) {
	if !c.MSetNX(ctx, "vice", token, "bench", token).Val() { // want "nottl"
		return
	}
	defer c.Del(ctx, "vice", "bench")
	work()
}

func inHash(ctx context.Context, c *redis.Client, tool string, work func()) {
	if !c.HSetNX(ctx, "tools", tool, 1).Val() { // want "nottl"
		return
	}
	defer c.HDel(ctx, "tools", tool)
	work()
}
