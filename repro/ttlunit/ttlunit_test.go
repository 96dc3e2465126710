package ttlunit_test

import (
	"testing"
	"time"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/ttlunit/buggy"
	"github.com/locklint/locklint/repro/ttlunit/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

func TestLockLastsItsLease(t *testing.T) {
	const twoHolders = "B rebuilds the index too, one second into A's five minutes"
	server := redistest.Start(t)
	prove.Twins(t, buggy.Reindex, fixed.Reindex, prove.Failure(twoHolders), func(reindex redistest.Job) {
		a, b := server.Peer("A"), server.Peer("B")
		worked := a.Try(t.Context(), reindex, "products", func() {
			server.Elapse(time.Second)
			b.Try(t.Context(), reindex, "products", func() { t.Error(twoHolders) })
		})
		if !worked {
			t.Fatal("A did not get a free lock")
		}
	})
}
