package repro_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/stories/redislock/buggy"
	"github.com/locklint/locklint/repro/stories/redislock/fixed"
)

const (
	longLease  = 10 * time.Minute
	shortLease = 10 * time.Millisecond
)

type mutex interface {
	TryLock(ctx context.Context) (bool, error)
	Lock(ctx context.Context) error
	Unlock(ctx context.Context) error
}

type newMutexFunc func(rdb *redis.Client, name string, lease time.Duration) mutex

func asMutex[M mutex](newMutex func(*redis.Client, string, time.Duration) M) newMutexFunc {
	return func(rdb *redis.Client, name string, lease time.Duration) mutex { return newMutex(rdb, name, lease) }
}

// A scene is a server on which processes contend for one lock.
type scene struct {
	*redistest.Server
	t        *testing.T
	newMutex newMutexFunc
}

// play requires the scene to end in failure for the buggy lock only.
func play(t *testing.T, failure string, act func(scene)) {
	server := redistest.Start(t)
	prove.Twins(t, asMutex(buggy.NewMutex), asMutex(fixed.NewMutex), prove.Failure(failure), func(newMutex newMutexFunc) {
		act(scene{Server: server, t: t, newMutex: newMutex})
	})
}

type contender struct {
	*redistest.Peer
	t     *testing.T
	mutex mutex
}

func (s scene) contender(name string, lease time.Duration) contender {
	peer := s.Peer(name)
	return contender{Peer: peer, t: s.t, mutex: s.newMutex(peer.Client, "ledger", lease)}
}

// outwaitShortLease lets a short lease run out for Redis and, since the buggy
// lock reads the time of day, for the contenders too.
func (s scene) outwaitShortLease() {
	time.Sleep(2 * shortLease)
	s.Elapse(2 * shortLease)
}

func (c contender) wins() bool {
	won, err := c.mutex.TryLock(c.t.Context())
	return won && err == nil
}

func (c contender) diesAfterFirstCommand() {
	c.Interrupt(1, func() { c.wins() }, c.Kill)
}

func (c contender) lock() {
	if err := c.mutex.Lock(c.t.Context()); err != nil {
		c.t.Errorf("Lock: %v", err)
	}
}

func (c contender) unlock() {
	if err := c.mutex.Unlock(c.t.Context()); err != nil {
		c.t.Errorf("Unlock: %v", err)
	}
}

func TestRedisLockHolderDies(t *testing.T) {
	const immortal = "dead A's key never expires: only a takeover can free the lock"
	play(t, immortal, func(s scene) {
		s.contender("A", longLease).diesAfterFirstCommand()
		if s.Keys() != 1 {
			t.Fatal("A did not die holding the lock")
		}
		s.Elapse(365 * 24 * time.Hour)
		if s.Keys() != 0 {
			t.Fatal(immortal)
		}
		t.Log("Redis has freed the lock by itself")
	})
}

// Wherever B's attempt falls within C's, a lock that B wins must stay B's.
func TestRedisLockTakeover(t *testing.T) {
	const twoHolders = "C lost, yet replaced B's deadline with its own: A gets in while B still works"
	play(t, twoHolders, func(s scene) {
		s.Quiet = true
		t.Log("A has died holding the lock; B wants it for 10 minutes, C for 10 ms")
		bEverWon := false
		for commands := range 3 {
			s.contender("A", shortLease).diesAfterFirstCommand()
			s.outwaitShortLease()

			b, c := s.contender("B", longLease), s.contender("C", shortLease)
			var bWon, cWon bool
			c.Interrupt(commands, func() { cWon = c.wins() }, func() { bWon = b.wins() })
			s.outwaitShortLease()
			t.Logf("B arrives after %d of C's commands: B wins = %t, C wins = %t", commands, bWon, cWon)
			if !bWon {
				continue
			}
			bEverWon = true
			if restarted := s.contender("A", longLease); restarted.wins() {
				t.Fatal(twoHolders)
			}
			b.unlock()
		}
		if !bEverWon {
			t.Fatal("B never got the dead holder's lock")
		}
		t.Log("whenever B wins, the restarted A stays out")
	})
}

func TestRedisLockLateUnlock(t *testing.T) {
	const twoHolders = "A deleted B's lock: C gets in while B still works"
	play(t, twoHolders, func(s scene) {
		a, b, c := s.contender("A", longLease), s.contender("B", longLease), s.contender("C", longLease)
		a.lock()
		s.Elapse(2 * longLease)
		b.lock()
		a.unlock()
		if c.wins() {
			t.Fatal(twoHolders)
		}
		t.Log("B keeps its lock, and C stays out")
	})
}

func TestRedisLockThreeContenders(t *testing.T) {
	const spins = "spins"
	play(t, spins, func(s scene) {
		s.Quiet = true
		var inside atomic.Int64
		enter := func(c contender) {
			c.lock()
			if inside.Add(1) != 1 {
				t.Error("two contenders hold the lock")
			}
		}
		leave := func(c contender) {
			inside.Add(-1)
			c.unlock()
		}

		t.Log("A holds the lock until B and C have each sent six commands")
		a := s.contender("A", longLease)
		enter(a)
		var refused, served sync.WaitGroup
		for _, name := range []string{"B", "C"} {
			waiter := s.contender(name, longLease)
			refused.Add(1)
			served.Go(func() {
				waiter.Interrupt(6, func() { enter(waiter) }, func() {
					if pause := waiter.ShortestPause(); pause < 5*time.Millisecond {
						t.Errorf("%s %s: it asks again %v after a refusal", name, spins, pause)
					}
					refused.Done()
				})
				leave(waiter)
			})
		}
		refused.Wait()
		leave(a)
		served.Wait()
		if !t.Failed() {
			t.Log("B and C back off, then get the lock one after the other")
		}
	})
}
