package racyacquire

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/store"
)

var (
	rdb *redis.Client
	ctx = context.Background()
)

func existsThenSet(work func()) {
	if rdb.Exists(ctx, "gate").Val() != 0 {
		return
	}
	rdb.Set(ctx, "gate", 1, time.Minute) // want `Set takes the lock "gate" after a separate check that it is free`
	defer rdb.Del(ctx, "gate")
	work()
}

func TryLockPen(token string) (bool, error) {
	_, err := rdb.Get(ctx, "pen").Result()
	if !errors.Is(err, redis.Nil) {
		return false, err
	}
	return true, rdb.SetEx(ctx, "pen", token, time.Minute).Err() // want "SetEx takes the lock"
}

func throughInterface(s store.Store, work func()) {
	if s.Has("barn") {
		return
	}
	s.Put("barn", 1, time.Minute) // want "Put .* takes the lock"
	work()
	s.Forget("barn")
}

func swapsIn(now int64) bool {
	if rdb.SetNX(ctx, "silo", now+60, 0).Val() {
		return true
	}
	old, _ := rdb.GetSet(ctx, "silo", now+60).Int64() // want `GetSet takes over the lock "silo"`
	return old < now
}

func lockOverStale(now int64) bool {
	if rdb.SetNX(ctx, "coop", now+60, 0).Val() {
		return true
	}
	if until, _ := strconv.ParseInt(rdb.Get(ctx, "coop").Val(), 10, 64); until < now {
		rdb.Set(ctx, "coop", now+60, 0) // want "overwrites the lock"
		return true
	}
	return false
}

func dropIfOld(key string) {
	if since, err := rdb.Get(ctx, key).Time(); err == nil && time.Since(since) > time.Minute {
		rdb.Del(ctx, key)
	}
}

func deletesStale() {
	for !rdb.SetNX(ctx, "loft", time.Now(), 0).Val() {
		dropIfOld("loft") // want `dropIfOld deletes the lock "loft"`
		time.Sleep(time.Second)
	}
}

func repairsTTL(token string, work func()) {
	if !rdb.SetNX(ctx, "stall", token, time.Minute).Val() {
		if rdb.TTL(ctx, "stall").Val() == -1 {
			rdb.Expire(ctx, "stall", time.Minute)
		}
		return
	}
	defer store.Release.Run(ctx, rdb, []string{"stall"}, token)
	work()
}

func TryLockUnderWatch(token string) error {
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		if tx.Exists(ctx, "well").Val() > 0 {
			return errors.New("taken")
		}
		_, err := tx.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Set(ctx, "well", token, time.Minute).Err() })
		return err
	}, "well")
}

func flagUnderRealLock(token string, work func()) {
	if !store.TryLock(rdb, "yard", token, time.Minute) {
		return
	}
	defer store.Unlock(rdb, "yard", token)
	if rdb.Exists(ctx, "sweeping").Val() == 0 {
		rdb.Set(ctx, "sweeping", 1, time.Minute)
		defer rdb.Del(ctx, "sweeping")
		work()
	}
}

func notifyOnce(send func()) {
	if rdb.Exists(ctx, "notified").Val() == 0 {
		send()
		rdb.Set(ctx, "notified", 1, time.Hour)
	}
}

func losesPatience() {
	for tries := 0; !rdb.SetNX(ctx, "lock:mill", 1, time.Minute).Val(); tries++ {
		if time.Sleep(time.Second); tries > 5 {
			rdb.Del(ctx, "lock:mill") // want "Del deletes the lock"
		}
	}
}
