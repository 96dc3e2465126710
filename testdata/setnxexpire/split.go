package setnxexpire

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

func variableTTL(id string, life time.Duration) {
	if rdb.SetNX(ctx, "seen:"+id, 1, 0).Val() { // want `SetNX creates "seen:"\+id with no TTL and a separate command adds one`
		rdb.Expire(ctx, "seen:"+id, life)
	}
}

func keepTTL(life time.Duration) {
	rdb.SetNX(ctx, "kept", 1, redis.KeepTTL) // want "creates"
	defer rdb.Expire(ctx, "kept", life)
}

func pipelined() {
	rdb.Pipelined(ctx, func(p redis.Pipeliner) error {
		p.SetNX(ctx, "batch", 1, 0) // want "a crash in between"
		p.Expire(ctx, "batch", time.Minute)
		return nil
	})
}

func transaction() {
	tx := rdb.TxPipeline()
	tx.SetNX(ctx, "visit", 1, 0)
	tx.Expire(ctx, "visit", time.Minute)
	tx.Exec(ctx)
}

func lockInTransaction(token string, work func()) {
	tx := rdb.TxPipeline()
	taken := tx.SetNX(ctx, "crane", token, 0) // want "every refused caller restarts the holder's TTL"
	tx.Expire(ctx, "crane", time.Minute)
	if _, err := tx.Exec(ctx); err != nil || !taken.Val() {
		return
	}
	defer store.Release.Run(ctx, rdb, []string{"crane"}, token)
	work()
}

func inScript() {
	rdb.Eval(ctx, `if redis.call("setnx", KEYS[1], 1) == 1 then redis.call("expire", KEYS[1], 9) end`, []string{"atomic"})
}

func throughInterface(s store.Store) {
	if ok, _ := s.Add("wrapped", 1, 0); ok { // want `Add \(store/store.go:\d+\) creates`
		s.Prolong("wrapped", time.Minute)
	}
}

type marker struct{ key string }

func (m marker) set() bool { return rdb.SetNX(ctx, m.key, 1, 0).Val() } // want "creates m.key"

func (m marker) limit() { rdb.Expire(ctx, m.key, time.Hour) }

func (m marker) once() {
	if m.set() {
		m.limit()
	}
}

func (m marker) onceMore() {
	if m.set() {
		m.limit()
	}
}

func bornWithTTL() {
	if !rdb.SetNX(ctx, "session", 1, time.Hour).Val() {
		rdb.Expire(ctx, "session", time.Hour)
	}
}

func otherKey(id string) func() string {
	key := "first:" + id
	rdb.SetNX(ctx, key, 1, 0)
	key = "daily:" + id
	rdb.Expire(ctx, key, time.Hour)
	return func() string { return key }
}

func eitherOr(ids []string, keep func(string) bool) {
	for _, id := range ids {
		if keep(id) {
			rdb.SetNX(ctx, id, 1, 0)
		} else {
			rdb.Expire(ctx, id, time.Second)
		}
	}
}

func hashField(field string) {
	rdb.HSetNX(ctx, "profile", field, 1)
	rdb.Expire(ctx, "profile", time.Hour)
}

func writtenAgain(id string) {
	if rdb.SetNX(ctx, "again", id, 0).Val() { // want "creates"
		rdb.SetEx(ctx, "again", id, time.Hour)
	}
}
