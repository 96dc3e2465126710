package notlocks

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/store"
)

// None of these keys is a lock, so every rule stays silent.

var (
	rdb     *redis.Client
	ctx     = context.Background()
	errSeen = errors.New("seen")
)

func undoneOnError(id string, handle func() error) error {
	if !rdb.SetNX(ctx, "event:"+id, 1, time.Hour).Val() {
		return errSeen
	}
	if err := handle(); err != nil {
		rdb.Del(ctx, "event:"+id)
		return err
	}
	return nil
}

func undoneInDefer(id string, handle func() error) (err error) {
	if !rdb.SetNX(ctx, "mail:"+id, 1, time.Hour).Val() {
		return errSeen
	}
	defer func() {
		if err != nil {
			rdb.Del(ctx, "mail:"+id)
		}
	}()
	return handle()
}

func undoneUnlessDone(id string, handle func() bool) {
	if !rdb.SetNX(ctx, "push:"+id, 1, 0).Val() {
		return
	}
	done := false
	defer func() {
		if !done {
			rdb.Del(ctx, "push:"+id)
		}
	}()
	if !handle() {
		return
	}
	done = true
}

func undoneOnPanic(id string, handle func()) {
	if !rdb.SetNX(ctx, "job:"+id, 1, time.Hour).Val() {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			rdb.Del(ctx, "job:"+id)
		}
	}()
	handle()
}

func settle(key string, err error) {
	if err != nil {
		rdb.Del(ctx, key)
	}
}

func undoneByHelper(id string, handle func() error) {
	if rdb.SetNX(ctx, "sms:"+id, 1, time.Hour).Val() {
		settle("sms:"+id, handle())
	}
}

func AcquireIdempotencyKey(id string) bool { return rdb.SetNX(ctx, "request:"+id, 1, time.Hour).Val() }

func ReleaseIdempotencyKey(id string) { rdb.Del(ctx, "request:"+id) }

func BlockUser(id string) error { return rdb.SetNX(ctx, "blocked:"+id, 1, 0).Err() }

func UnblockUser(id string) { rdb.Del(ctx, "blocked:"+id) }

func LockMember(id string) error { return rdb.SetNX(ctx, "member:locked:"+id, 1, time.Hour).Err() }

func UnlockMember(id string) { rdb.Del(ctx, "member:locked:"+id) }

func IsMemberLocked(id string) bool { return rdb.Exists(ctx, "member:locked:"+id).Val() > 0 }

func filledOnMiss(id string, load func() string) string {
	if page, err := rdb.Get(ctx, "page:"+id).Result(); err == nil {
		return page
	}
	page := load()
	rdb.Set(ctx, "page:"+id, page, 10)
	return page
}

func counted(id string, serve func()) {
	rdb.SetNX(ctx, "slots:"+id, 0, time.Minute)
	rdb.Incr(ctx, "slots:"+id)
	defer rdb.Del(ctx, "slots:"+id)
	serve()
}

func status(id string, export func()) {
	rdb.SetNX(ctx, "exporting:"+id, 1, time.Hour)
	defer rdb.Del(ctx, "exporting:"+id)
	export()
}

func isExporting(id string) bool { return rdb.Exists(ctx, "exporting:"+id).Val() == 1 }

func freshCode(s store.Store, draw func() string) string {
	for {
		code := draw()
		if ok, _ := s.Add("code:"+code, 1, 0); ok {
			return code
		}
	}
}

func defaults(s store.Store) error { return s.AddQuietly("theme", "light", 0) }

func resetTheme(s store.Store) error { return s.Forget("theme") }

func resultReplacesMarker(id string, compute func() string) {
	if rdb.SetNX(ctx, "answer:"+id, "pending", time.Minute).Val() {
		rdb.Set(ctx, "answer:"+id, compute(), time.Hour)
	}
}

// A cache whose method is named after an in-process lock.
type cache struct{}

func (cache) set(key string, value any, life time.Duration) {
	switch {
	case value == nil:
		rdb.Del(ctx, key)
	case life == 0:
		rdb.Set(ctx, key, value, 0)
	default:
		rdb.Set(ctx, key, value, life)
	}
}

func (c cache) GetOrSetUnderLock(key string, load func() any) any {
	value, err := rdb.Get(ctx, key).Result()
	if err != redis.Nil {
		return value
	}
	loaded := load()
	c.set(key, loaded, 0)
	return loaded
}

func (c cache) Remove(key string) { rdb.Del(ctx, key) }

func joined(parts ...string) string {
	var key strings.Builder
	for _, part := range parts {
		key.WriteString(":" + part)
	}
	return key.String()
}

// Both keys come out of the same loop, and are still two keys.
func oncePerDay(rebuild func()) {
	if rdb.SetNX(ctx, joined("rebuilt"), 1, 24*time.Hour).Val() {
		rebuild()
		rdb.Del(ctx, joined("index"))
	}
}

// A record that is created once and deleted by compare-and-swap.
type bindings struct{}

func (bindings) Get(id string) string { return rdb.Get(ctx, "binding:"+id).Val() }

func (bindings) Create(id, host string) bool { return rdb.SetNX(ctx, "binding:"+id, host, 0).Val() }

func (bindings) DeleteIfMatch(id, host string) {
	store.Release.Run(ctx, rdb, []string{"binding:" + id}, host)
}

func healthy() error {
	if err := rdb.SetNX(ctx, "health", 1, time.Second).Err(); err != nil {
		return err
	}
	defer rdb.Del(ctx, "health")
	return rdb.Get(ctx, "health").Err()
}

func present(user string, serve func()) {
	rdb.SetNX(ctx, "online:"+user, 1, time.Hour)
	defer rdb.Del(ctx, "online:"+user)
	serve()
}

func sendCode(phone, code string, send func()) {
	if rdb.SetNX(ctx, "otp:"+phone, code, time.Minute).Val() {
		send()
	}
}

func checkCode(phone, code string) bool {
	return rdb.Get(ctx, "otp:"+phone).Val() == code && rdb.Del(ctx, "otp:"+phone).Err() == nil
}

type row struct{ name string }

// A miss leaves a placeholder, which any change to the row removes.
func findRow(id string, query func() *row) (*row, error) {
	if rdb.Get(ctx, "row:"+id).Err() == nil {
		return nil, errSeen
	}
	found := query()
	if found == nil {
		rdb.SetNX(ctx, "row:"+id, "*", time.Minute)
	}
	return found, nil
}

func deleteRow(id string, query func() *row, exec func(*row)) {
	if found, err := findRow(id, query); err == nil {
		exec(found)
		rdb.Del(ctx, "row:"+id)
	}
}

func scratch(merge func([]string) string, count func()) {
	var parts []string
	if old, err := rdb.Get(ctx, "scratch").Result(); err == nil {
		parts = append(parts, old)
	}
	rdb.Set(ctx, "scratch", merge(parts), time.Minute)
	defer rdb.Del(ctx, "scratch")
	count()
}

type providerError struct{ error }

func resend(phone string, send func() error) error {
	if !rdb.SetNX(ctx, "sent:"+phone, "sent", time.Minute).Val() {
		return errSeen
	}
	err := send()
	if _, ok := err.(providerError); ok {
		store.Release.Run(ctx, rdb, []string{"sent:" + phone}, "sent")
	}
	return err
}

func AcquireDigest(sum string) bool { return rdb.SetNX(ctx, "digest:"+sum, 1, time.Hour).Val() }

func ReleaseDigest(sum string) { rdb.Del(ctx, "digest:"+sum) }
