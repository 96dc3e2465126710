package spinacquire

import (
	"context"
	"log"
	"runtime"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/store"
)

var (
	rdb *redis.Client
	ctx = context.Background()
)

func bare(key string) {
	for !rdb.SetNX(ctx, key, 1, time.Minute).Val() { // want "SetNX is retried with no wait while someone else holds key"
	}
}

func untilDeadline(id string, deadline time.Time) bool {
	for time.Now().Before(deadline) {
		if rdb.SetNX(ctx, "berth:"+id, 1, time.Minute).Val() { // want "retried"
			return true
		}
		log.Print("still taken")
		runtime.Gosched()
	}
	return false
}

func waitsOnlyOnError(s store.Store) {
	for {
		switch ok, err := s.Add("quay", 1, time.Minute); { // want "Add .* is retried"
		case err != nil:
			time.Sleep(time.Second)
		case ok:
			return
		}
	}
}

func worker(token string, work func()) {
	for {
		if !store.TryLock(rdb, "tug", token, time.Minute) { // want "TryLock .* is retried"
			continue
		}
		work()
		store.Unlock(rdb, "tug", token)
		time.Sleep(time.Second)
	}
}

func recursive(key string) {
	if !rdb.SetNX(ctx, key, 1, time.Minute).Val() { // want "retried"
		recursive(key)
	}
}

func backsOffAfterFirst(key string) {
	for attempt := 0; ; attempt++ {
		if attempt > 0 {
			time.Sleep(time.Duration(attempt) * time.Millisecond)
		}
		if rdb.SetNX(ctx, key, 1, time.Minute).Val() {
			return
		}
	}
}

func lockOrPause(key string) bool {
	ok := rdb.SetNX(ctx, key, 1, time.Minute).Val()
	if !ok {
		time.Sleep(time.Second)
	}
	return ok
}

func waitsInWrapper(key string) {
	for !lockOrPause(key) {
	}
}

func waitsInCallback(key string, pause func()) {
	for !rdb.SetNX(ctx, key, 1, time.Minute).Val() {
		pause()
	}
}

func waitsOnServer(key string) {
	for !rdb.SetNX(ctx, key, 1, time.Minute).Val() {
		rdb.BLPop(ctx, time.Second, key+":freed")
	}
}

func retriesOnlyErrors(key string) bool {
	for range 3 {
		if ok, err := rdb.SetNX(ctx, key, 1, time.Minute).Result(); err == nil {
			return ok
		}
	}
	return false
}

func firstFree(keys []string) string {
	for _, key := range keys {
		if rdb.SetNX(ctx, key, 1, time.Minute).Val() {
			return key
		}
	}
	return ""
}

func quorum(nodes []*redis.Client, key string) (votes int) {
	for _, node := range nodes {
		if node.SetNX(ctx, key, 1, time.Minute).Val() {
			votes++
		}
	}
	return votes
}

// It goes round again only if the key has just expired.
func createOrRead(key string) string {
	for {
		if rdb.SetNX(ctx, key, "mine", time.Minute).Val() {
			return "mine"
		}
		if value, err := rdb.Get(ctx, key).Result(); err != redis.Nil {
			return value
		}
	}
}

func takeOver(key string) (bool, error) {
	until, err := rdb.Get(ctx, key).Int64()
	if err != nil || until > time.Now().Unix() {
		return false, context.Cause(ctx)
	}
	return rdb.GetSet(ctx, key, 1).Val() == "", nil
}

func tryOrTakeOver(key string) (bool, error) {
	if rdb.SetNX(ctx, key, 1, time.Minute).Val() {
		return true, nil
	}
	if ok, err := takeOver(key); !ok {
		return false, err
	}
	return true, nil
}

func throughTakeover(key string) error {
	for {
		if ok, err := tryOrTakeOver(key); ok || err != nil { // want "tryOrTakeOver is retried"
			return err
		}
	}
}

func attempt(key string, round int) bool {
	if round > 0 {
		time.Sleep(time.Second)
	}
	return rdb.SetNX(ctx, key, 1, time.Minute).Val()
}

func waitsBeforeEachAttempt(key string) {
	for round := 0; !attempt(key, round); round++ {
	}
}

func sleepsNanoseconds(key string) {
	for !rdb.SetNX(ctx, key, 1, time.Minute).Val() { // want "retried"
		time.Sleep(100)
	}
}

type seat struct{ key string }

func (s *seat) next() { s.key += "+" }

func (s *seat) findFree() {
	for !rdb.SetNX(ctx, s.key, 1, time.Minute).Val() {
		s.next()
	}
}

func findFreeName() {
	var name string
	draw := func() { name = time.Now().String() }
	for draw(); !rdb.SetNX(ctx, name, 1, 0).Val(); draw() {
	}
}
