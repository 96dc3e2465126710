package releasectx_test

import (
	"context"
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/internal/redistest"
	"github.com/locklint/locklint/repro/releasectx/buggy"
	"github.com/locklint/locklint/repro/releasectx/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

func TestCallerHangsUpDuringTheWork(t *testing.T) {
	const stuck = "A has left, but its lock keeps B out for the rest of the lease"
	server := redistest.Start(t)
	prove.Twins(t, buggy.Render, fixed.Render, prove.Failure(stuck), func(render redistest.Job) {
		a, b := server.Peer("A"), server.Peer("B")
		request, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		if !a.Try(request, render, "1001", hangUp) {
			t.Fatal("A did not get a free lock")
		}
		if !b.Try(t.Context(), render, "1001", func() { t.Log("B renders the invoice") }) {
			t.Fatal(stuck)
		}
	})
}
