package setnxexpire_test

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/setnxexpire/buggy"
	"github.com/locklint/locklint/repro/setnxexpire/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

type tryLockFunc = func(ctx context.Context, rdb *redis.Client, job, host string) (bool, error)

func TestHolderDiesAfterItsFirstCommand(t *testing.T) {
	const stuck = "nobody can ever run the job again"
	server := redistest.Start(t)
	prove.Twins(t, buggy.TryLock, fixed.TryLock, prove.Failure(stuck), func(tryLock tryLockFunc) {
		a, b := server.Peer("A"), server.Peer("B")
		wins := func(p *redistest.Peer, host string) bool {
			won, _ := tryLock(t.Context(), p.Client, "digest", host)
			return won
		}
		a.Interrupt(1, func() { wins(a, "host-a") }, a.Kill)
		if wins(b, "host-b") {
			t.Fatal("B got the lock within A's interval")
		}
		server.Elapse(365 * 24 * time.Hour)
		if !wins(b, "host-b") {
			t.Fatal("dead A still holds the lock: " + stuck)
		}
		t.Log("A's lock has expired, and B runs the job")
	})
}
