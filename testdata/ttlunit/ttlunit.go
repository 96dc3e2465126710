package ttlunit

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/store"
)

var (
	rdb *redis.Client
	ctx = context.Background()
)

const (
	lifeSeconds = 30
	life        = 30 * time.Second
)

type config struct {
	LockSeconds int
	Lock        int
	Timeout     time.Duration
}

func lockBare() bool {
	return rdb.SetNX(ctx, "a", 1, 10).Val() // want `SetNX gives "a" a TTL in the wrong unit: 10 as a time.Duration is 10ns`
}

func lockConverted() bool {
	return rdb.SetNX(ctx, "b", 1, time.Duration(lifeSeconds)).Val() // want "is 30ns"
}

func lockByName(c config) bool {
	return rdb.SetNX(ctx, "c", 1, time.Duration(c.LockSeconds)).Val() // want "c.LockSeconds counts seconds but is taken as nanoseconds"
}

func lockBackAndForth(d time.Duration) bool {
	return rdb.SetNX(ctx, "d", 1, time.Duration(d.Seconds())).Val() // want "d counts seconds"
}

func lockRawConstant() error {
	return rdb.Do(ctx, "set", "e", 1, "nx", "ex", life).Err() // want "counts nanoseconds but is sent as seconds"
}

func lockRaw(d time.Duration) error {
	return rdb.Do(ctx, "set", "f", 1, "nx", "px", int64(d)).Err() // want "is sent as milliseconds"
}

func lockMillisecondsAsSeconds(d time.Duration) error {
	return rdb.Do(ctx, "set", "g", 1, "nx", "ex", d.Milliseconds()).Err() // want "lasts far too long"
}

func lockByScript(token string, d time.Duration) error {
	return rdb.Eval(ctx, `return redis.call("set", KEYS[1], ARGV[1], "NX", "PX", ARGV[2])`, []string{"h"}, token, int(d.Seconds())).Err() // want "expires far too soon"
}

func lockFor(key string, d time.Duration) bool { return rdb.SetNX(ctx, key, 1, d*time.Second).Val() }

func callers(token string) {
	if lockFor("i", life) { // want "multiplied by a unit a second time"
		return
	}
	if lockFor("j", 30) {
		return
	}
	if store.TryLock(rdb, "k", token, 60) { // want `TryLock .* gives "lock:k"`
		return
	}
}

func renewal(token string, steps []func()) {
	if !rdb.SetNX(ctx, "l", token, life).Val() {
		return
	}
	defer store.Release.Run(ctx, rdb, []string{"l"}, token)
	for _, step := range steps {
		step()
		rdb.Expire(ctx, "l", lifeSeconds) // want "is 30ns"
	}
}

func lockRight(c config, d time.Duration) bool {
	return rdb.SetNX(ctx, "m", 1, time.Duration(c.LockSeconds)*time.Second).Val() &&
		rdb.SetNX(ctx, "n", 1, c.Timeout*time.Second).Val() &&
		rdb.SetNX(ctx, "o", 1, time.Duration(c.Lock)).Val() &&
		rdb.SetNX(ctx, "p", 1, d/3).Val() &&
		rdb.SetNX(ctx, "q", 1, 50*time.Millisecond).Val() &&
		rdb.Do(ctx, "set", "r", 1, "nx", "ex", int(d/time.Second)).Err() == nil &&
		rdb.Do(ctx, "set", "s", 1, "nx", "px", d.Milliseconds()).Err() == nil &&
		rdb.Do(ctx, "set", "t", 1, "nx", "px", d.Seconds()*1000).Err() == nil &&
		rdb.Do(ctx, "set", "u", 1, "nx", "px", 30*24*3600*1000).Err() == nil &&
		rdb.Do(ctx, "set", "v", 1, "nx", "exat", 1900000000).Err() == nil
}

func lockAtLeastASecond(d time.Duration) bool {
	return rdb.SetNX(ctx, "w", 1, max(d, time.Second)).Val()
}

func clamped() bool { return lockAtLeastASecond(10) }

func cached() bool { return rdb.SetNX(ctx, "x", 1, 10).Val() }
