package redislock

import (
	"context"
	"errors"
	"log"
	"time"

	"github.com/bsm/redislock"
)

func right(ctx context.Context, c *redislock.Client, work func()) {
	lock, _ := c.Obtain(ctx, "kiln", time.Minute, nil)
	if lock == nil {
		return
	}
	defer lock.Release(ctx)
	work()
}

func bySentinel(ctx context.Context, c *redislock.Client, work func()) {
	lock, err := c.Obtain(ctx, "drill", 60, nil) // want "ttlunit"
	if errors.Is(err, redislock.ErrNotObtained) {
		return
	}
	defer lock.Release(ctx)
	work()
}

func careless(ctx context.Context, c redislock.RedisClient, work func()) {
	lock, err := redislock.Obtain(ctx, c, "press", time.Minute, nil) // want `uncheckedlock: Obtain is refused while someone else holds "press"`
	if err != nil {
		log.Print(err)
	}
	defer lock.Release(ctx)
	work()
}

func impatient(ctx context.Context, c *redislock.Client) *redislock.Lock {
	for {
		if lock, err := c.Obtain(ctx, "saw", time.Minute, nil); err == nil { // want "spinacquire"
			return lock
		}
	}
}

func patient(ctx context.Context, c *redislock.Client) *redislock.Lock {
	for {
		if lock, err := c.Obtain(ctx, "saw", time.Minute, &redislock.Options{RetryStrategy: redislock.LinearBackoff(time.Second)}); err == nil {
			return lock
		}
	}
}

func onlyMentionsRefusal(ctx context.Context, c *redislock.Client, work func()) {
	lock, err := c.Obtain(ctx, "vice", time.Minute, nil) // want "uncheckedlock"
	if err == redislock.ErrNotObtained {
		log.Print("taken")
	} else if err != nil {
		return
	}
	defer lock.Release(ctx)
	work()
}

func releaseIfHeld(ctx context.Context, lock *redislock.Lock) {
	if lock != nil {
		lock.Release(ctx)
	}
}

func knowinglyWithout(ctx context.Context, c *redislock.Client, work func()) {
	lock, _ := c.Obtain(ctx, "bench", time.Minute, nil)
	work()
	releaseIfHeld(ctx, lock)
}
