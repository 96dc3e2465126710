// Package seats keeps a flag that says that a set is full.
package seats

import (
	"context"

	"github.com/redis/go-redis/v9"
)

var (
	sit = redis.NewScript(`
if redis.call('EXISTS', KEYS[2]) == 1 then return 0 end
redis.call('SADD', KEYS[1], ARGV[1])
if redis.call('SCARD', KEYS[1]) >= 8 then redis.call('SET', KEYS[2], '1', 'EX', 60) end
return 1`)
	leave = redis.NewScript(`redis.call('SREM', KEYS[1], ARGV[1]) redis.call('DEL', KEYS[2]) return 1`)
)

func LockSeat(ctx context.Context, rdb *redis.Client, table, guest string) (bool, error) {
	return sit.Run(ctx, rdb, []string{"guests:" + table, "full:" + table}, guest).Bool()
}

func ReleaseSeat(ctx context.Context, rdb *redis.Client, table, guest string) error {
	return leave.Run(ctx, rdb, []string{"guests:" + table, "full:" + table}, guest).Err()
}
