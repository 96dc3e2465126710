package localmutex_test

import (
	"slices"
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/localmutex/buggy"
	"github.com/locklint/locklint/repro/localmutex/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

func TestBucketsAddToOneTotal(t *testing.T) {
	race := prove.Race("(*Usage).add", "(*Usage).add")
	prove.Twins(t, buggy.Measure, fixed.Measure, race, func(measure func([]string, func(string) []int64) int64) {
		t.Log("two goroutines each add 500 objects of 2 bytes")
		total := measure([]string{"photos", "backups"}, func(string) []int64 {
			return slices.Repeat([]int64{2}, 500)
		})
		if total != 2000 {
			t.Fatalf("the total is %d bytes, want 2000", total)
		}
		t.Log("the total is 2000 bytes")
	})
}
