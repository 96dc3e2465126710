package gozero

import (
	"context"
	"time"

	"github.com/zeromicro/go-zero/core/stores/cache"
	"github.com/zeromicro/go-zero/core/stores/redis"

	"fixtures/distributed/scripts"
)

var release = redis.NewScript(scripts.Release)

func right(ctx context.Context, c *redis.Redis, token string, work func()) {
	if ok, _ := c.SetnxExCtx(ctx, "kiln", token, 60); !ok {
		return
	}
	defer c.ScriptRunCtx(ctx, release, []string{"kiln"}, token)
	work()
}

func split(c *redis.Redis) {
	if ok, _ := c.Setnx("seen", "1"); ok { // want "setnxexpire"
		c.Expire("seen", 9)
	}
}

func careless(c *redis.Redis, work func()) {
	if ok, _ := c.SetnxEx("press", "1", int(time.Minute)); !ok { // want "ttlunit"
		return
	}
	defer c.Del("press") // want "unlockowner"
	work()
}

func twoSteps(c *redis.Redis, token string, work func()) {
	if holder, err := c.Get("saw"); err != nil || holder != "" {
		return
	}
	c.Setex("saw", token, 9) // want "racyacquire"
	defer c.Eval(scripts.Release, []string{"saw"}, token)
	work()
}

func library(c *redis.Redis, work func()) {
	lock := redis.NewRedisLock(c, "drill")
	lock.SetExpire(int(10 * time.Second))     // want "ttlunit"
	if _, err := lock.Acquire(); err != nil { // want "uncheckedlock"
		return
	}
	defer lock.Release()
	work()
}

func libraryChecked(lock *redis.RedisLock, work func()) {
	if ok, err := lock.Acquire(); err != nil || !ok {
		return
	}
	defer lock.Release()
	work()
}

// go-zero's cache marks a missing row with SETNX. That is no lock.
func cachedRow(rows cache.Cache, query func(any) error, remove func()) {
	var name string
	if rows.Take(&name, "row", query) == nil {
		remove()
		rows.Del("row")
	}
}
