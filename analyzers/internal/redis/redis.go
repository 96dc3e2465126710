// Package redis is the engine for locks between processes. It reports nothing.
//
// Its packages each answer one question, and data flows down this list:
//
//	term, symbolic   How was this value made?
//	lua, command     What do these words ask of Redis?
//	client           What does this function of a client send, and return?
//	trace            What happens next, given this reply?
//	summary          What does this function say to Redis, through any wrappers?
//	lockkey          Which keys are locks, and what releases them?
//	refusal          What does the code do when the lock is taken?
//	cancel           Can the context of a release be done?
//
// Package naming reads identifiers for all of them.
package redis

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/redis/cancel"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/redis/refusal"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/source"
)

// Analyzer yields a *Result.
var Analyzer = &analysis.Analyzer{
	Name:       "locklintredis",
	Doc:        "finds the distributed locks of a package for the locklint rules",
	Requires:   []*analysis.Analyzer{source.Analyzer},
	FactTypes:  summary.FactTypes,
	ResultType: reflect.TypeFor[*Result](),
	Run:        run,
}

// A Result is what a package does with distributed locks. Tests are left out:
// they plant and remove keys as they please.
type Result struct {
	lockkey.Locks
	refusal.Refusals
	// Sites are all commands, each once for every wrapper around it.
	Sites []*summary.Site
	// Cancellable are the releases whose context may be done.
	Cancellable []cancel.Release

	Source *source.Package
}

func run(pass *analysis.Pass) (any, error) {
	result := &Result{Source: pass.ResultOf[source.Analyzer].(*source.Package)}
	if !summary.Matters(pass) {
		return result, nil
	}
	pkg := summary.Build(pass, result.Source, result.Function)
	result.Finish(pkg)
	result.Refusals = refusal.Find(pkg)
	result.Cancellable = cancel.Find(pkg, result.Sections)
	for _, f := range pkg.Functions {
		result.Sites = append(result.Sites, f.Sites...)
	}
	if result.Source.ExportsFacts {
		pkg.Export()
	}
	return result, nil
}
