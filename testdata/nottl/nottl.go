package nottl

import (
	"context"
	"flag"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/store"
)

var (
	rdb *redis.Client
	ctx = context.Background()
)

func zero(work func()) {
	if rdb.SetNX(ctx, "forge", 1, 0).Val() { // want `SetNX takes the lock "forge" with no TTL; if the holder dies`
		defer rdb.Del(ctx, "forge")
		work()
	}
}

func keep(work func()) {
	if rdb.SetNX(ctx, "anvil", 1, redis.KeepTTL).Val() { // want "a new key has none to keep"
		defer rdb.Del(ctx, "anvil")
		work()
	}
}

func LockByScript(token string) error {
	return rdb.Eval(ctx, `return redis.call("set", KEYS[1], ARGV[1], "NX")`, []string{"tongs"}, token).Err() // want "the script takes"
}

func UnlockByScript(token string) { store.Release.Run(ctx, rdb, []string{"tongs"}, token) }

type forgetful struct {
	key  string
	life time.Duration
}

func newForgetful(key string, life time.Duration) *forgetful { return &forgetful{key: key} }

// Only tests make one of these.
type settings struct{ life time.Duration }

func (s settings) Lock() bool { return rdb.SetNX(ctx, "lock:file", 1, s.life).Val() }

func (s settings) Unlock() { rdb.Del(ctx, "lock:file") }

func (l *forgetful) Lock() bool { return rdb.SetNX(ctx, l.key, 1, l.life).Val() } // want `\(l.life is never set\)`

func (l *forgetful) Unlock() { rdb.Del(ctx, l.key) }

type configurable struct {
	key                string
	byOption, byFlag   time.Duration
	FromAnotherPackage time.Duration
}

func withLife(life time.Duration) func(*configurable) {
	return func(l *configurable) { l.byOption = life }
}

func newConfigurable(options ...func(*configurable)) *configurable {
	l := &configurable{key: "bellows"}
	flag.DurationVar(&l.byFlag, "life", time.Minute, "")
	for _, option := range options {
		option(l)
	}
	return l
}

func (l *configurable) Lock() bool { return rdb.SetNX(ctx, l.key, 1, l.byOption).Val() }

func (l *configurable) LockByFlag() bool { return rdb.SetNX(ctx, l.key, 1, l.byFlag).Val() }

func (l *configurable) LockAsTold() bool { return rdb.SetNX(ctx, l.key, 1, l.FromAnotherPackage).Val() }

func (l *configurable) Unlock() { rdb.Del(ctx, l.key) }

func configured() bool {
	l := newConfigurable(withLife(time.Minute))
	return l.Lock() && l.LockByFlag() && l.LockAsTold()
}

func zeroFromCaller(token string) bool {
	return store.TryLock(rdb, "quench", token, 0) // want `TryLock \(store/store.go:\d+\) takes the lock "lock:quench"`
}

func lockOrDefault(key string, life time.Duration) bool {
	if life <= 0 {
		life = time.Minute
	}
	return rdb.SetNX(ctx, key, 1, life).Val()
}

func defaulted(work func()) {
	if lockOrDefault("rasp", 0) {
		defer rdb.Del(ctx, "rasp")
		work()
	}
}

func setNX(key string, seconds int) bool {
	args := []any{"set", key, 1, "nx"}
	if seconds > 0 {
		args = append(args, "ex", seconds)
	}
	return rdb.Do(ctx, args...).Err() == nil
}

func optionalTTL(work func()) {
	if setNX("punch", 9) {
		defer rdb.Del(ctx, "punch")
		work()
	}
	if setNX("chisel", 0) { // want `setNX takes the lock "chisel"`
		defer rdb.Del(ctx, "chisel")
		work()
	}
}

// This is a mistake, but another rule's.
func expiresLater(work func()) {
	if rdb.SetNX(ctx, "swage", 1, 0).Val() {
		rdb.Expire(ctx, "swage", time.Minute)
		defer rdb.Del(ctx, "swage")
		work()
	}
}

// go-redis spreads a slice that is a script's only argument.
func LockBySlice(token, life string) error {
	return rdb.Eval(ctx, `return redis.call("set", KEYS[1], ARGV[1], "NX", "PX", ARGV[2])`, []string{"tongs"}, []string{token, life}).Err()
}

var neverSet time.Duration

func fromVariable(work func()) {
	if rdb.SetNX(ctx, "hammer", 1, neverSet).Val() { // want "no TTL"
		defer rdb.Del(ctx, "hammer")
		work()
	}
}
