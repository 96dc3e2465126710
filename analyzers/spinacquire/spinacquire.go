package spinacquire

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/redis"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the spinacquire rule.
var Analyzer = rule.New(doc, redis.Analyzer, check)

func check(pass *analysis.Pass, r *redis.Result) {
	for _, acquire := range r.Spins {
		// The parenthesis, because the start of the call may have a finding about its TTL.
		pass.Report(analysis.Diagnostic{
			Pos: acquire.Pos(),
			Message: fmt.Sprintf("%s is retried with no wait while someone else holds %s, which floods the server; sleep or back off between attempts",
				r.Call(acquire), r.Key(acquire)),
		})
	}
}
