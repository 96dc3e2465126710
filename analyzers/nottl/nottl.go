package nottl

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

// Analyzer is the nottl rule.
var Analyzer = rule.New(doc, redis.Analyzer, check)

func check(pass *analysis.Pass, r *redis.Result) {
	for _, acquire := range r.First(neverExpires) {
		r.Report(pass, acquire, fmt.Sprintf("%s takes the lock %s with no TTL%s; if the holder dies it stays locked forever, so give it an expiry",
			r.Call(acquire), r.Key(acquire), reason(acquire)))
	}
}

func neverExpires(op summary.Op) bool {
	// An interface's SetNX without a TTL parameter may have a TTL of its own.
	unseen := op.Has(summary.Presumed) && op.TTL.Amount == nil
	return op.Has(summary.Lock) && op.Library == "" && !lockkey.Expires(op) && !unseen
}

func reason(acquire *summary.Site) string {
	switch amount := acquire.TTL.Amount; {
	case amount == nil:
	case amount.Label != "":
		return fmt.Sprintf(" (%s is never set)", amount)
	case amount.Number < 0:
		return " (a new key has none to keep)"
	}
	return ""
}
