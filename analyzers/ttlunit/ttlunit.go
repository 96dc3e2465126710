package ttlunit

import (
	_ "embed"
	"fmt"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/redis"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the ttlunit rule.
var Analyzer = rule.New(doc, redis.Analyzer, check)

func check(pass *analysis.Pass, r *redis.Result) {
	for _, site := range r.First(wrongUnit) {
		subject := "the lock"
		if site.Verb != command.Lease {
			subject = r.Key(site)
		}
		r.Report(pass, site, fmt.Sprintf("%s gives %s a TTL in the wrong unit: %s", r.Call(site), subject, mistake(site.TTL)))
	}
}

func wrongUnit(op summary.Op) bool {
	if !op.Has(summary.Lock|summary.LockLike|summary.Arms) && op.Verb != command.Lease {
		return false
	}
	_, wrong := op.TTL.Intended()
	return wrong || op.TTL.Overflows()
}

var unitNames = map[time.Duration]string{
	time.Nanosecond: "nanoseconds", time.Microsecond: "microseconds", time.Millisecond: "milliseconds",
	time.Second: "seconds", time.Minute: "minutes",
}

func mistake(ttl command.TTL) string {
	intended, _ := ttl.Intended()
	constant, isConstant := ttl.Constant()
	switch {
	case ttl.Overflows():
		return "a time.Duration is multiplied by a unit a second time; pass it as it is"
	case intended == time.Nanosecond:
		return fmt.Sprintf("a time.Duration counts nanoseconds but is sent as %[1]s, so the lock all but never expires; convert it to %[1]s", unitNames[ttl.Unit])
	case isConstant:
		return fmt.Sprintf("%d as a time.Duration is %v, so the lock expires at once; multiply it by a unit", constant, constant)
	case intended > ttl.Unit:
		return fmt.Sprintf("%s counts %s but is taken as %s, so the lock expires far too soon; convert it", ttl.Amount, unitNames[intended], unitNames[ttl.Unit])
	}
	return fmt.Sprintf("%s counts %s but is taken as %s, so the lock lasts far too long; convert it", ttl.Amount, unitNames[intended], unitNames[ttl.Unit])
}
