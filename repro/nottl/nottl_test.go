package nottl_test

import (
	"testing"
	"time"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/nottl/buggy"
	"github.com/locklint/locklint/repro/nottl/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

func TestHolderDiesAtWork(t *testing.T) {
	const stuck = "nobody can ever migrate again"
	server := redistest.Start(t)
	prove.Twins(t, buggy.Migrate, fixed.Migrate, prove.Failure(stuck), func(migrate redistest.Job) {
		a, b := server.Peer("A"), server.Peer("B")
		if !a.Try(t.Context(), migrate, "orders", a.Kill) || server.Keys() != 1 {
			t.Fatal("A did not die holding the lock")
		}
		server.Elapse(365 * 24 * time.Hour)
		if !b.Try(t.Context(), migrate, "orders", func() { t.Log("B migrates") }) {
			t.Fatal("dead A still holds the lock: " + stuck)
		}
	})
}
