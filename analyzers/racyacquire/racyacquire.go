package racyacquire

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/redis"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the racyacquire rule.
var Analyzer = rule.New(doc, redis.Analyzer, check)

func check(pass *analysis.Pass, r *redis.Result) {
	reported := map[*summary.Site]bool{}
	for _, takeover := range r.Takeovers {
		change := lockkey.Home(takeover.Change)
		if reported[change] {
			continue
		}
		reported[change] = true
		r.Report(pass, change, fmt.Sprintf(format(takeover), r.Call(change), r.Key(change)), r.Note(takeover.Look, "the key is checked here"))
	}
}

func format(takeover lockkey.Takeover) string {
	switch {
	case takeover.Acquire == nil:
		return "%s takes the lock %s after a separate check that it is free; two callers can both pass the check, so use SET NX"
	case takeover.Change.Verb == command.Swap:
		return "%s takes over the lock %s; a contender that loses has still replaced the winner's value and cleared its TTL, so let Redis expire the key"
	case takeover.Change.Verb == command.Delete:
		return "%s deletes the lock %s after a separate check that it is stale; by then it may be a new holder's, so let Redis expire the key"
	}
	return "%s overwrites the lock %s after a separate check that it is stale; two callers can both pass the check, so let Redis expire the key"
}
