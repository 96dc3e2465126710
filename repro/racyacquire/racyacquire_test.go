package racyacquire_test

import (
	"sync"
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/racyacquire/buggy"
	"github.com/locklint/locklint/repro/racyacquire/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

func TestRivalArrivesAfterTheFirstCommand(t *testing.T) {
	const twoHolders = "A and B both hold the lock: the ride gets two drivers"
	server := redistest.Start(t)
	prove.Twins(t, buggy.Dispatch, fixed.Dispatch, prove.Failure(twoHolders), func(dispatch redistest.Job) {
		a, b := server.Peer("A"), server.Peer("B")
		var aWon, bWon bool
		var rival sync.WaitGroup
		aDone := make(chan struct{})
		startB := func() {
			// B, if it gets in, stays at its work until A is done.
			decided := make(chan struct{}, 2)
			rival.Go(func() {
				bWon = b.Try(t.Context(), dispatch, "7", func() {
					t.Log("B assigns a driver")
					decided <- struct{}{}
					<-aDone
				})
				decided <- struct{}{}
			})
			<-decided
		}
		a.Interrupt(1, func() {
			aWon = a.Try(t.Context(), dispatch, "7", func() { t.Log("A assigns a driver") })
		}, startB)
		close(aDone)
		rival.Wait()
		if aWon && bWon {
			t.Fatal(twoHolders)
		}
		if !aWon && !bWon {
			t.Fatal("nobody got a free lock")
		}
	})
}
