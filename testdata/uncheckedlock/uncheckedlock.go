package uncheckedlock

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/store"
)

var (
	rdb *redis.Client
	ctx = context.Background()
)

func release(key, token string) { store.Release.Run(ctx, rdb, []string{key}, token) }

func dropped(token string, work func()) {
	rdb.SetNX(ctx, "a", token, time.Minute) // want `SetNX is refused while someone else holds "a", but the critical section runs anyway; check the reply`
	defer release("a", token)
	work()
}

func onlyLogged(token string, work func() error) error {
	ok, err := rdb.SetNX(ctx, "b", token, time.Minute).Result() // want "runs anyway"
	if err != nil {
		return fmt.Errorf("locking: %w", err)
	}
	if !ok {
		log.Printf("b is taken: %v", ok)
	}
	defer release("b", token)
	return work()
}

func wrongOperator(token string, work func()) {
	if ok, err := rdb.SetNX(ctx, "c", token, time.Minute).Result(); err != nil && !ok { // want "runs anyway"
		return
	}
	work()
	release("c", token)
}

func retriesRunOut(token string, work func()) {
	for range 3 {
		if rdb.SetNX(ctx, "d", token, time.Minute).Val() { // want "stop when the retries run out"
			break
		}
		time.Sleep(time.Second)
	}
	defer release("d", token)
	work()
}

func retriesChecked(token string, work func()) {
	held := false
	for i := 0; i < 3 && !held; i++ {
		held = rdb.SetNX(ctx, "e", token, time.Minute).Val()
		time.Sleep(time.Second)
	}
	if !held {
		return
	}
	defer release("e", token)
	work()
}

func lastRetryReturns(token string, tries int, work func()) {
	for i := 0; i < tries; i++ {
		if rdb.SetNX(ctx, "last", token, time.Minute).Val() {
			break
		}
		if i == tries-1 {
			return
		}
		time.Sleep(time.Second)
	}
	defer release("last", token)
	work()
}

func LockF(token string) error {
	for range 3 {
		if ok, err := rdb.SetNX(ctx, "f", token, time.Minute).Result(); ok || err != nil { // want "goes on as if it had the lock"
			return err
		}
		time.Sleep(time.Second)
	}
	return nil
}

func UnlockF(token string) { release("f", token) }

// The mistake is in LockF.
func usesF(token string, work func()) {
	if LockF(token) == nil {
		defer UnlockF(token)
		work()
	}
}

func wrapperHidesRefusal(s store.Store, work func()) {
	if s.AddQuietly("lock:g", 1, time.Minute) != nil { // want `AddQuietly \(store/store.go:\d+\) is refused`
		return
	}
	defer s.Forget("lock:g")
	work()
}

func wrapperResultDropped(token string, work func()) {
	store.TryLock(rdb, "h", token, time.Minute) // want "check its result"
	defer store.Unlock(rdb, "h", token)
	work()
}

func knowinglyWithout(token string, work func()) {
	if rdb.SetNX(ctx, "i", token, time.Minute).Val() {
		defer release("i", token)
	}
	work()
}

func failsOpen(token string, work func()) {
	ok, err := rdb.SetNX(ctx, "j", token, time.Minute).Result()
	if err == nil && !ok {
		return
	}
	defer release("j", token)
	work()
}

func reentrant(token string, work func()) {
	if !rdb.SetNX(ctx, "k", token, time.Minute).Val() && rdb.Get(ctx, "k").Val() != token {
		return
	}
	defer release("k", token)
	work()
}

func checkedByHelper(token string, must func(bool, error), work func()) {
	must(rdb.SetNX(ctx, "l", token, time.Minute).Result())
	defer release("l", token)
	work()
}

func fatal(token string, work func()) {
	if !rdb.SetNX(ctx, "m", token, time.Minute).Val() {
		log.Fatal("already running")
	}
	defer release("m", token)
	work()
}

type options struct{ exclusive bool }

func optional(o *options, token string, work func()) error {
	var ok bool
	if o.exclusive {
		ok = rdb.SetNX(ctx, "n", token, time.Minute).Val()
	}
	if o.exclusive && !ok {
		return errors.New("busy")
	}
	defer release("n", token)
	work()
	return nil
}

type remembers struct{ held bool }

func (r *remembers) Lock(token string) { r.held = rdb.SetNX(ctx, "o", token, time.Minute).Val() }

func (r *remembers) Unlock(token string) { release("o", token) }

func (r *remembers) run(token string, work func()) {
	if r.Lock(token); r.held {
		defer r.Unlock(token)
		work()
	}
}

func inPipeline(token string, work func()) {
	p := rdb.Pipeline()
	p.SetNX(ctx, "p", token, time.Minute)
	if replies, _ := p.Exec(ctx); !replies[0].(*redis.BoolCmd).Val() {
		return
	}
	defer release("p", token)
	work()
}

type counter struct {
	mu sync.RWMutex
	n  int
}

func (c *counter) dropped() {
	c.mu.TryLock() // want "TryLock is refused while someone else holds c.mu"
	c.n++
	c.mu.Unlock()
}

func (c *counter) droppedRead() int {
	_ = c.mu.TryRLock() // want "TryRLock is refused"
	defer c.mu.RUnlock()
	return c.n
}

func (c *counter) checked() {
	if c.mu.TryLock() {
		c.n++
		c.mu.Unlock()
	}
}

// Whether or not it was locked, it is unlocked afterwards.
func (c *counter) ensureUnlocked() {
	c.mu.TryLock()
	c.mu.Unlock()
}

func lockOrGiveUp(ctx context.Context, key, token string) error {
	for !rdb.SetNX(ctx, key, token, time.Minute).Val() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
	return nil
}

func givesUpWithContext(token string, work func()) {
	if lockOrGiveUp(ctx, "q", token) == nil {
		defer release("q", token)
		work()
	}
}

func TryEnter(token string) bool {
	_, err := rdb.SetNX(ctx, "r", token, time.Minute).Result() // want "goes on as if it had the lock"
	return err == nil
}

func Leave(token string) { release("r", token) }

func startIfLeader(token string, start func() error) error {
	if !store.TryLock(rdb, "s", token, time.Minute) {
		return nil
	}
	return start()
}

// The guarded work is inside the callee, so its caller has nothing to check.
func boot(token string, start func() error, serve func()) {
	if err := startIfLeader(token, start); err != nil {
		log.Print(err)
	}
	serve()
}

func alertOncePerDay(groups []string, token string, alert func([]string)) {
	var due []string
	for _, group := range groups {
		if store.TryLock(rdb, group, token, 24*time.Hour) {
			due = append(due, group)
		}
	}
	if len(due) > 0 {
		alert(due)
	}
}

func hourly(groups []string, token string, alert func([]string), rest func()) {
	alertOncePerDay(groups, token, alert)
	rest()
}

func LockByScript(token string) (bool, error) {
	reply, err := rdb.Eval(ctx, `return redis.call("set", KEYS[1], ARGV[1], "nx", "ex", 9) and ARGV[1]`, []string{"t"}, token).Result()
	if err == redis.Nil {
		return false, nil
	}
	if text, ok := reply.(string); ok && text == token {
		return true, nil
	}
	return false, err
}

func LockByStatus(token string) (bool, error) {
	reply, err := rdb.Eval(ctx, `return redis.call("set", KEYS[1], ARGV[1], "nx", "ex", 9)`, []string{"t"}, token).Result()
	if text, ok := reply.(string); err == nil && ok && text == "OK" {
		return true, nil
	}
	return false, nil
}

func lockOrFallBack(token string, lenient bool) (locked, local bool) {
	if rdb.SetNX(ctx, "u", token, time.Minute).Val() {
		return true, false
	}
	if lenient {
		return true, true
	}
	return false, false
}

func LockU(token string, lenient bool) bool {
	locked, _ := lockOrFallBack(token, lenient)
	return locked
}

func UnlockU(token string) { release("u", token) }

// The helper waits if the attempt fails.
func Patient(mu *sync.Mutex, work func()) {
	take := func() {
		if !mu.TryLock() {
			mu.Lock()
		}
	}
	take()
	defer mu.Unlock()
	work()
}
