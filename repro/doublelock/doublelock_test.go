package doublelock_test

import (
	"testing"

	"github.com/locklint/locklint/repro/doublelock/buggy"
	"github.com/locklint/locklint/repro/doublelock/fixed"
	"github.com/locklint/locklint/repro/internal/prove"
)

func TestMain(m *testing.M) { prove.Main(m) }

type history interface {
	Add(search string)
	Len() int
}

func TestAddTrimsTheHistory(t *testing.T) {
	deadlock := prove.Deadlock("sync.Mutex.Lock in (*History).Len")
	prove.Twins(t, history(buggy.NewHistory(2)), history(fixed.NewHistory(2)), deadlock, func(h history) {
		t.Log("one goroutine adds three searches to a history of two")
		prove.Steps(t, func() {
			h.Add("tents")
			h.Add("stoves")
			h.Add("maps")
		})
		if n := h.Len(); n != 2 {
			t.Fatalf("%d searches are remembered, want 2", n)
		}
		t.Log("two are remembered")
	})
}
