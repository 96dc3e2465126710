package setnxexpire

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/redis"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the setnxexpire rule.
var Analyzer = rule.New(doc, redis.Analyzer, check)

func check(pass *analysis.Pass, r *redis.Result) {
	reported := map[*summary.Site]bool{}
	for _, split := range r.Splits {
		acquire := lockkey.Home(split.Acquire)
		if reported[acquire] {
			continue
		}
		reported[acquire] = true
		harm := "a crash in between leaves it forever"
		if split.Other.Has(summary.Transacted) && acquire.Has(summary.Transacted) {
			harm = "even in a transaction, every refused caller restarts the holder's TTL"
		}
		d := r.Diagnostic(acquire,
			fmt.Sprintf("%s creates %s with no TTL and a separate command adds one; %s, so give the TTL to SET NX", r.Call(acquire), r.Key(acquire), harm),
			r.Note(split.Other, "the TTL is set here"))
		d.SuggestedFixes = fold(r.Source, split)
		pass.Report(d)
	}
}
