package rlockwrite_test

import (
	"slices"
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/rlockwrite/buggy"
	"github.com/locklint/locklint/repro/rlockwrite/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

type links interface {
	Add(code, target string)
	FollowAll(codes []string) []string
	Visits(code string) int
}

func TestEveryVisitIsCounted(t *testing.T) {
	race := prove.Race("(*Links).Follow", "(*Links).Follow")
	prove.Twins(t, links(buggy.NewLinks()), links(fixed.NewLinks()), race, func(l links) {
		l.Add("docs", "/manual/index.html")
		t.Log("20 visitors follow one link at once")
		l.FollowAll(slices.Repeat([]string{"docs"}, 20))
		if visits := l.Visits("docs"); visits != 20 {
			t.Fatalf("%d visits were counted, want 20", visits)
		}
		t.Log("20 visits were counted")
	})
}
