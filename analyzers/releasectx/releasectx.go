package releasectx

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/redis"
	"github.com/locklint/locklint/analyzers/internal/redis/cancel"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the releasectx rule.
var Analyzer = rule.New(doc, redis.Analyzer, check)

var causes = map[cancel.Cause]string{
	cancel.Request:   "the request's context; if the client goes away",
	cancel.Timeout:   "a context whose timeout also covers the work; if that runs out",
	cancel.Signal:    "a context that a signal cancels; on shutdown",
	cancel.Group:     "an errgroup's context; once the group fails or ends",
	cancel.Cancelled: "a context that is already cancelled;",
}

func check(pass *analysis.Pass, r *redis.Result) {
	for _, release := range r.Cancellable {
		site := release.Other.PastWork()
		r.Report(pass, site,
			fmt.Sprintf("%s releases %s with %s the lock stays held until it expires, so use context.WithoutCancel",
				r.Call(site), r.Key(release.Acquire), causes[release.Cause]),
			analysis.RelatedInformation{Pos: r.Source.Start(release.Made.Pos()), Message: "the context comes from here"})
	}
}
