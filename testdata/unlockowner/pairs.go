package unlockowner

import (
	_ "embed"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/scripts"
)

type Mutex struct {
	c   *redis.Client
	key string
}

func (m *Mutex) Try() bool { return m.c.SetNX(ctx, m.key, 1, time.Minute).Val() }

func (m *Mutex) Refresh() { m.c.Expire(ctx, m.key, time.Minute) } // want "Expire renews m.key"

func (m *Mutex) Close() { m.c.Del(ctx, m.key) } // want "Del releases m.key"

func (m *Mutex) ForceUnlock() { m.c.Del(ctx, m.key) }

func LockShelf(id string) bool { return rdb.SetNX(ctx, "shelf:"+id, 1, time.Minute).Val() }

func UnLockShelf(id string) { rdb.Del(ctx, "shelf:"+id) } // want "Del releases"

func ReleaseStock(id string) { rdb.Del(ctx, "stock:"+id) }

func LockVan(id, token string) bool { return rdb.SetNX(ctx, "van:"+id, token, time.Minute).Val() }

func UnlockVan(id, token string) { rdb.Eval(ctx, scripts.Release, []string{"van:" + id}, token) }

// Holders use UnlockVan, so this one is for operators.
func DeleteVanLock(id string) { rdb.Del(ctx, "van:"+id) }

type node struct{ id string }

func (n node) becomeLeader() bool { return rdb.SetNX(ctx, "chief", n.id, time.Minute).Val() }

func (n node) heartbeat() { rdb.PExpire(ctx, "chief", time.Minute) } // want "PExpire renews"

func enqueue(id string, push func()) {
	if rdb.SetNX(ctx, "import:lock:"+id, 1, time.Hour).Val() {
		push()
	}
}

func worker(id string, work func()) {
	defer rdb.Del(ctx, "import:lock:"+id) // want "Del releases"
	work()
}

//go:embed compares_nothing.lua
var comparesNothing string

type scripted struct {
	key, token string
	give       *redis.Script
}

func newScripted(key, token string) *scripted {
	return &scripted{key, token, redis.NewScript(comparesNothing)}
}

func (s *scripted) Acquire() bool {
	n, _ := rdb.Eval(ctx, `if redis.call("exists", KEYS[1]) == 1 then return 0 end redis.call("psetex", KEYS[1], 9000, ARGV[1]) return 1`, []string{s.key}, s.token).Int()
	return n == 1
}

func (s *scripted) Release() { s.give.Run(ctx, rdb, []string{s.key}, s.token) } // want "the script releases s.key .* after the 9s TTL"

func LockHatch(token string) bool { return rdb.SetNX(ctx, "hatch", token, time.Minute).Val() }

func UnlockHatch(token string, force bool) {
	if force {
		rdb.Del(ctx, "hatch")
	} else if rdb.Get(ctx, "hatch").Val() == token {
		rdb.Del(ctx, "hatch") // want "in a separate step"
	}
}

func throughHatch(token string, work func()) {
	if LockHatch(token) {
		defer UnlockHatch(token, false)
		work()
	}
}

type lockStore struct{}

func (lockStore) Set(name, token string) bool { return rdb.SetNX(ctx, name, token, time.Minute).Val() }

// Clear is no holder's release: it sweeps the whole store.
func (lockStore) Clear() {
	for _, key := range rdb.Keys(ctx, "*").Val() {
		rdb.Del(ctx, key)
	}
}
