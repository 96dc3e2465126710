package unguarded_test

import (
	"slices"
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/unguarded/buggy"
	"github.com/locklint/locklint/repro/unguarded/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

type uploadFunc = func(parts, partSize int, send func(part int) error, show func(part, percent int)) bool

func TestProgressIsReadWhilePartsArrive(t *testing.T) {
	race := prove.Race("(*progress).percent", "(*progress).advance")
	prove.Twins(t, buggy.Upload, fixed.Upload, race, func(upload uploadFunc) {
		t.Log("20 parts upload at once, and each shows the progress")
		shown := make([]int, 20) // a slot per part: a lock here would hide the race
		complete := upload(len(shown), 1024,
			func(int) error { return nil },
			func(part, percent int) { shown[part] = percent })
		if !complete || slices.Min(shown) < 5 || slices.Max(shown) != 100 {
			t.Fatalf("complete = %t after showing %v, want true after 5 to 100 percent", complete, shown)
		}
		t.Log("the progress reaches 100%")
	})
}
