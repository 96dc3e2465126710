package nofix

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// Folding any of these would change what the program does, or break it.

func alsoWhenRefused(ctx context.Context, rdb *redis.Client) {
	rdb.SetNX(ctx, "a", 1, 0) // want "creates"
	rdb.Expire(ctx, "a", time.Minute)
}

func afterWork(ctx context.Context, rdb *redis.Client, work func()) {
	if rdb.SetNX(ctx, "b", 1, 0).Val() { // want "creates"
		work()
		rdb.Expire(ctx, "b", time.Minute)
	}
}

func onlySometimes(ctx context.Context, rdb *redis.Client, temporary bool) bool {
	if !rdb.SetNX(ctx, "c", 1, 0).Val() { // want "creates"
		return false
	}
	if temporary {
		rdb.Expire(ctx, "c", time.Minute)
	}
	return temporary
}

func declaredLater(ctx context.Context, rdb *redis.Client) {
	if rdb.SetNX(ctx, "d", 1, 0).Val() { // want "creates"
		const life = time.Minute
		rdb.Expire(ctx, "d", life)
	}
}

func lastUseOfVariable(ctx context.Context, rdb *redis.Client) {
	ok := rdb.SetNX(ctx, "e", 1, 0).Val() // want "creates"
	if ok {
		rdb.Expire(ctx, "e", time.Minute)
	}
}

func resultUsed(ctx context.Context, rdb *redis.Client) bool {
	return rdb.SetNX(ctx, "f", 1, 0).Val() && rdb.Expire(ctx, "f", time.Minute).Val() // want "creates"
}

func rounded(ctx context.Context, rdb *redis.Client, work func()) {
	if rdb.SetNX(ctx, "g", 1, 0).Val() { // want "creates"
		rdb.Expire(ctx, "g", 100*time.Millisecond)
		work()
	}
}
