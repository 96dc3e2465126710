package badunlock_test

import (
	"testing"

	"github.com/locklint/locklint/repro/badunlock/buggy"
	"github.com/locklint/locklint/repro/badunlock/fixed"
	"github.com/locklint/locklint/repro/internal/prove"
)

func TestMain(m *testing.M) { prove.Main(m) }

type quota interface {
	Spend(credits int) error
}

func TestOverspendingIsOnlyAnError(t *testing.T) {
	crash := prove.Fatal("sync: unlock of unlocked mutex", "(*Quota).Spend")
	prove.Twins(t, quota(buggy.NewQuota(10)), quota(fixed.NewQuota(10)), crash, func(q quota) {
		t.Log("a request wants 11 of 10 credits")
		if q.Spend(11) == nil {
			t.Fatal("it was not refused")
		}
		if err := q.Spend(10); err != nil {
			t.Fatalf("the next request, for 10: %v", err)
		}
		t.Log("it is refused, and the next one is served")
	})
}
