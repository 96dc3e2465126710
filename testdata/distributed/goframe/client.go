package goframe

import (
	"context"

	"github.com/gogf/gf/v2/database/gredis"

	"fixtures/distributed/scripts"
)

func right(ctx context.Context, c *gredis.Redis, token string, work func()) {
	seconds := int64(60)
	reply, err := c.Set(ctx, "kiln", token, gredis.SetOption{NX: true, TTLOption: gredis.TTLOption{EX: &seconds}})
	if err != nil || reply.IsNil() {
		return
	}
	defer c.Eval(ctx, scripts.Release, 1, []string{"kiln"}, []any{token})
	work()
}

func forever(ctx context.Context, c *gredis.Redis, token string, work func()) {
	reply, err := c.Set(ctx, "saw", token, gredis.SetOption{NX: true}) // want "nottl"
	if err != nil || reply.String() != "OK" {
		return
	}
	defer c.Del(ctx, "saw")
	work()
}

func split(ctx context.Context, c *gredis.Redis) {
	if ok, _ := c.SetNX(ctx, "seen", 1); ok { // want "setnxexpire"
		c.Expire(ctx, "seen", 9)
	}
}

func careless(ctx context.Context, c *gredis.Redis, work func()) {
	if _, err := c.Do(ctx, "SET", "lock:press", 1, "NX", "EX", 9); err != nil { // want "uncheckedlock"
		return
	}
	defer c.Del(ctx, "lock:press") // want "unlockowner"
	work()
}
