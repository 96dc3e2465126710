package instancemutex_test

import (
	"slices"
	"testing"

	"github.com/locklint/locklint/repro/instancemutex/buggy"
	"github.com/locklint/locklint/repro/instancemutex/fixed"
	"github.com/locklint/locklint/repro/internal/prove"
)

func TestMain(m *testing.M) { prove.Main(m) }

type rolloutFunc = func(hosts, steps []string, run func(host, step string) string) []string

func TestChildLoggersShareOneTranscript(t *testing.T) {
	race := prove.Race("(*Logger).Print", "(*Logger).Print")
	prove.Twins(t, buggy.Rollout, fixed.Rollout, race, func(rollout rolloutFunc) {
		t.Log("two hosts each log three steps through a child logger")
		lines := rollout([]string{"db", "web"}, []string{"drain", "install", "start"},
			func(_, step string) string { return step })
		slices.Sort(lines)
		want := []string{"db: drain", "db: install", "db: start", "web: drain", "web: install", "web: start"}
		if !slices.Equal(lines, want) {
			t.Fatalf("the transcript is %q, want %q", lines, want)
		}
		t.Log("the transcript has all six lines")
	})
}
