package uncheckedlock

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/redis"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/refusal"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the uncheckedlock rule.
var Analyzer = rule.New(doc, redis.Analyzer, check)

func check(pass *analysis.Pass, r *redis.Result) {
	for _, ignored := range r.Ignored {
		acquire := ignored.Acquire
		d := r.Diagnostic(acquire, message(r, ignored))
		if work := ignored.Work; work != nil && work.Pos().IsValid() {
			d.Related = []analysis.RelatedInformation{{Pos: r.Source.Start(work.Pos()), Message: "this runs with or without the lock"}}
		}
		pass.Report(d)
	}
}

func message(r *redis.Result, ignored refusal.Ignored) string {
	acquire := ignored.Acquire
	outcome := "the critical section runs anyway"
	if ignored.Work == nil {
		outcome = "the function goes on as if it had the lock"
	}
	advice := "check its result"
	switch {
	case ignored.Retried:
		advice = "stop when the retries run out"
	case !acquire.Direct() || acquire.Library != "" && acquire.IfTaken == command.Zero:
	case acquire.IfTaken == command.Failure:
		advice = "stop if it returns an error"
	case acquire.IfTaken == command.Zero:
		advice = "check the reply, as a refusal is no error"
	case acquire.IfTaken == command.Nil:
		advice = "check for a nil reply"
	}
	failure := "is refused while someone else holds"
	if acquire.Blocks && acquire.Library != "" {
		failure = "waits, and can still return without"
	}
	return fmt.Sprintf("%s %s %s, but %s; %s", r.Call(acquire), failure, r.Key(acquire), outcome, advice)
}
