package unlockowner

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/scripts"
	"fixtures/distributed/store"
)

func throughGeneric(t store.Typed[int], work func()) {
	if !t.SetNX("crate", 1, 30) {
		return
	}
	defer t.Delete("crate") // want `Delete \(store/store.go:\d+\) releases "crate" .* the 30s TTL`
	work()
}

func throughRaw(work func()) {
	if _, err := store.Raw(rdb, "set", "cart", 1, "nx", "ex", 9); err != nil {
		return
	}
	defer store.Run(rdb, `return redis.call("del", KEYS[1])`, []string{"cart"}) // want "Run .* releases"
	work()
}

func throughRawByToken(token string, work func()) {
	if _, err := store.Raw(rdb, "set", "barrow", token, "nx", "ex", 9); err != nil {
		return
	}
	defer store.Run(rdb, scripts.Release, []string{"barrow"}, token)
	work()
}

func constantFromCaller(work func()) {
	if store.TryLock(rdb, "hoist", "me", time.Minute) { // want "stores the same value"
		defer store.Unlock(rdb, "hoist", "me")
		work()
	}
}

// No implementation of this is in sight.
type port interface {
	SetNX(ctx context.Context, key, value string, ttl time.Duration) (bool, error)
	Delete(ctx context.Context, key string) error
}

func throughPort(p port, work func()) {
	if ok, _ := p.SetNX(ctx, "ramp", "1", time.Minute); ok {
		defer p.Delete(ctx, "ramp") // want "Delete releases"
		work()
	}
}

type subset interface {
	SetNX(context.Context, string, any, time.Duration) *redis.BoolCmd
	Del(context.Context, ...string) *redis.IntCmd
}

func throughSubset(s subset, work func()) {
	if s.SetNX(ctx, "dock", 1, time.Minute).Val() {
		defer s.Del(ctx, "dock") // want "Del releases"
		work()
	}
}

func del(key string) { rdb.Del(ctx, key) }

// The general helper is not to blame.
func throughOwnHelper(work func()) {
	if rdb.SetNX(ctx, "lift", 1, time.Minute).Val() {
		defer del("lift") // want `del releases "lift"`
		work()
	}
}

// One mistake, in UnLockShelf, is one finding.
func usesPair(work func()) {
	if LockShelf("top") {
		defer UnLockShelf("top")
		work()
	}
}

// The implementations differ, so the interface is taken at its word.
type tiers interface {
	SetNX(key string, value any, life time.Duration) bool
	Del(key string)
}

type remote struct{}

func (remote) SetNX(key string, value any, life time.Duration) bool {
	return rdb.SetNX(ctx, key, value, life).Val()
}

func (remote) Del(key string) { del(key) }

type counting struct{ remote }

func (c counting) SetNX(key string, value any, life time.Duration) bool {
	rdb.Incr(ctx, "writes")
	return c.remote.SetNX(key, value, life)
}

func throughTiers(t tiers, work func()) {
	if t.SetNX("winch", 1, time.Minute) {
		defer t.Del("winch") // want "Del releases"
		work()
	}
}

func remove(keys ...string) {
	args := make([]any, 1+len(keys))
	for i, key := range keys {
		args[i+1] = key
	}
	rdb.Do(ctx, append([]any{"del"}, args[1:]...)...)
}

type anyKey struct{}

func (anyKey) Lock(key string) bool { return rdb.SetNX(ctx, key, 1, time.Minute).Val() }

// The key gets lost inside the helper, which is still not to blame.
func (anyKey) Unlock(key string) { remove(key) } // want "remove releases"
