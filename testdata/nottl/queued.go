package nottl

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"
)

// Defaults for a scratch record: nothing asks who was first.
func TryDefaults(ctx context.Context, rdb *redis.Client, probe func()) {
	batch := rdb.TxPipeline()
	batch.HSetNX(ctx, "scratch:settings", "depth", 4)
	batch.HSetNX(ctx, "scratch:settings", "width", 8)
	replies, err := batch.Exec(ctx)
	fmt.Println(replies, err)
	probe()
	rdb.Del(ctx, "scratch:settings")
}

func Rebuild(ctx context.Context, rdb *redis.Client, work func()) {
	batch := rdb.TxPipeline()
	first := batch.SetNX(ctx, "rebuilding", 1, 0) // want `SetNX takes the lock "rebuilding" with no TTL`
	if _, err := batch.Exec(ctx); err != nil || !first.Val() {
		return
	}
	work()
	rdb.Del(ctx, "rebuilding")
}
