package uncheckedlock_test

import (
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/uncheckedlock/buggy"
	"github.com/locklint/locklint/repro/uncheckedlock/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

func TestSecondCallerIsTurnedAway(t *testing.T) {
	const paidTwice = "B transfers the money while A does: the seller is paid twice"
	server := redistest.Start(t)
	prove.Twins(t, buggy.Payout, fixed.Payout, prove.Failure(paidTwice), func(payout redistest.Job) {
		a, b := server.Peer("A"), server.Peer("B")
		worked := a.Try(t.Context(), payout, "9", func() {
			b.Try(t.Context(), payout, "9", func() { t.Error(paidTwice) })
		})
		if !worked {
			t.Fatal("A did not get a free lock")
		}
	})
}
