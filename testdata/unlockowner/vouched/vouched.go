// Package vouched stores a fixed word in the lock, and its owner in a second key.
package vouched

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	takeBoth = `if not redis.call("set", KEYS[1], ARGV[1], "nx", "ex", 30) then return 0 end
		redis.call("set", KEYS[2], ARGV[2], "ex", 30) return 1`
	dropBoth = `if redis.call("get", KEYS[1]) == ARGV[1] and redis.call("get", KEYS[2]) == ARGV[2] then
		redis.call("del", KEYS[1]) redis.call("del", KEYS[2]) end`
	dropOne = `if redis.call("get", KEYS[1]) == ARGV[1] then redis.call("del", KEYS[1]) end`
)

func Import(ctx context.Context, rdb *redis.Client, owner string, work func()) {
	keys := []string{"import:lock", "import:owner"}
	if taken, _ := rdb.Eval(ctx, takeBoth, keys, "busy", owner).Int(); taken == 0 {
		return
	}
	work()
	rdb.Eval(ctx, dropBoth, keys, "busy", owner)
}

func lockShelf(ctx context.Context, rdb *redis.Client, aisle, shelf, value string) bool {
	return rdb.SetNX(ctx, "stock:"+aisle+":"+shelf, value, time.Minute).Val()
}

func Restock(ctx context.Context, rdb *redis.Client, aisle string, shelves []string, work func()) {
	shelf := shelves[len(shelves)-1]
	if !lockShelf(ctx, rdb, aisle, shelf, "busy") { // want `every holder of "stock:"\+aisle\+":"\+.* stores the same value`
		return
	}
	work()
	rdb.Eval(ctx, dropOne, []string{"stock:" + aisle + ":" + shelf}, "busy")
}
