package spinacquire_test

import (
	"sync"
	"testing"
	"time"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/spinacquire/buggy"
	"github.com/locklint/locklint/repro/spinacquire/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

// The test looks at the shortest pause, not at a rate: a busy machine can
// lengthen pauses, but it cannot shorten one that the program makes.
func TestWaiterPausesBetweenAttempts(t *testing.T) {
	const spins = "B spins"
	server := redistest.Start(t)
	server.Quiet = true
	prove.Twins(t, buggy.EditCart, fixed.EditCart, prove.Failure(spins), func(editCart redistest.Job) {
		a, b := server.Peer("A"), server.Peer("B")
		var waiter sync.WaitGroup
		var bWorked bool
		waitForCart := func() { bWorked = b.Try(t.Context(), editCart, "3", func() {}) }
		pauses := make(chan time.Duration)
		var pause time.Duration

		t.Log("A holds the lock until B has asked for it ten times")
		aWorked := a.Try(t.Context(), editCart, "3", func() {
			waiter.Go(func() { b.Interrupt(10, waitForCart, func() { pauses <- b.ShortestPause() }) })
			pause = <-pauses
		})
		waiter.Wait()

		if !aWorked || !bWorked {
			t.Fatalf("A worked = %t, B worked = %t, want both", aWorked, bWorked)
		}
		if pause < 5*time.Millisecond {
			t.Fatalf("%s: it asks again %v after a refusal", spins, pause)
		}
		t.Logf("B waits at least %v after each refusal, and gets its turn", pause.Truncate(time.Millisecond))
	})
}
