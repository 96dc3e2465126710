package unlockowner_test

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/unlockowner/buggy"
	"github.com/locklint/locklint/repro/unlockowner/fixed"
	getdel "github.com/locklint/locklint/repro/unlockowner/getdel/buggy"
)

func TestMain(m *testing.M) { prove.Main(m) }

const twoHolders = "A deleted B's lock: C gets in while B still works"

type walletLock interface {
	TryLock(ctx context.Context) (bool, error)
	Unlock(ctx context.Context) error
}

type newLockFunc func(*redistest.Peer) walletLock

func onOneWallet[L walletLock](newLock func(*redis.Client, string) L) newLockFunc {
	return func(p *redistest.Peer) walletLock { return newLock(p.Client, "42") }
}

func TestLeaseRunsOutBeforeUnlock(t *testing.T) {
	check := leaseRunsOutDuringUnlock(t, 0)
	prove.Twins(t, onOneWallet(buggy.NewWalletLock), onOneWallet(fixed.NewWalletLock), prove.Failure(twoHolders), check)
}

func TestLeaseRunsOutBetweenGetAndDel(t *testing.T) {
	check := leaseRunsOutDuringUnlock(t, 1)
	prove.Twins(t, onOneWallet(getdel.NewWalletLock), onOneWallet(fixed.NewWalletLock), prove.Failure(twoHolders), check)
}

// leaseRunsOutDuringUnlock stalls A's Unlock after that many commands, until B has the lock.
func leaseRunsOutDuringUnlock(t *testing.T, commands int) func(newLockFunc) {
	server := redistest.Start(t)
	wins := func(l walletLock) bool {
		won, err := l.TryLock(t.Context())
		return won && err == nil
	}
	unlock := func(l walletLock) {
		if err := l.Unlock(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return func(newLock newLockFunc) {
		slow := server.Peer("A")
		a, b, c := newLock(slow), newLock(server.Peer("B")), newLock(server.Peer("C"))
		if !wins(a) {
			t.Fatal("A did not get a free lock")
		}
		slow.Interrupt(commands, func() { unlock(a) }, func() {
			server.Elapse(2 * time.Minute)
			if !wins(b) {
				t.Fatal("B did not get the lock after A's lease")
			}
		})
		if wins(c) {
			t.Fatal(twoHolders)
		}
		unlock(b)
		if !wins(c) {
			t.Fatal("B could not release its own lock")
		}
		t.Log("C gets in only after B has left")
	}
}
