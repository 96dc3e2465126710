// Package locks runs the engine for mutexes on one package: it joins the
// engine's stages, and passes summaries between packages as facts.
package locks

import (
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/calls"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/evidence"
	"github.com/locklint/locklint/analyzers/internal/guards"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/order"
	"github.com/locklint/locklint/analyzers/internal/pairing"
	"github.com/locklint/locklint/analyzers/internal/sharing"
	"github.com/locklint/locklint/analyzers/internal/source"
	"github.com/locklint/locklint/analyzers/internal/summary"
	"github.com/locklint/locklint/analyzers/internal/waits"
)

// Analyzer yields a Result and reports nothing.
var Analyzer = &analysis.Analyzer{
	Name:       "locklintlocks",
	Doc:        "works out which mutexes are held where, for the locklint rules",
	Requires:   []*analysis.Analyzer{source.Analyzer},
	FactTypes:  []analysis.Fact{new(summary.Fact), new(order.Fact)},
	ResultType: reflect.TypeFor[Result](),
	Run:        run,
}

// A Result analyses the package when it is first called. It yields nil for a
// package that cannot touch a mutex.
type Result func() *Package

// A Package answers the rules' questions. The functions compute their answers once, on demand.
type Package struct {
	*callers.Context
	evidence.Writer
	Pairing *pairing.Index

	Cycles  func() []order.Cycle
	Guards  func() *guards.Index
	Sharing func() *sharing.Index
	Waits   func() *waits.Index

	// turn keeps rules apart: a driver may run them at once, and asking fills in caches.
	turn sync.Mutex
}

// Query adapts a rule's check so that it runs only where there may be a mutex.
func Query(check func(*analysis.Pass, *Package)) func(*analysis.Pass, Result) {
	return func(pass *analysis.Pass, result Result) {
		if pkg := result(); pkg != nil {
			pkg.turn.Lock()
			defer pkg.turn.Unlock()
			check(pass, pkg)
		}
	}
}

func run(pass *analysis.Pass) (any, error) {
	src := pass.ResultOf[source.Analyzer].(*source.Package)
	if !src.ExportsFacts {
		return Result(sync.OnceValue(func() *Package {
			if !slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == "sync" }) {
				return nil
			}
			pkg, _ := analyse(pass, src)
			return pkg
		})), nil
	}
	pkg, ordering := analyse(pass, src)
	exportSummaries(pass, pkg.Graph)
	if fact := ordering().Fact(); fact != nil {
		pass.ExportPackageFact(fact)
	}
	return Result(func() *Package { return pkg }), nil
}

func analyse(pass *analysis.Pass, src *source.Package) (*Package, func() *order.Graph) {
	targets := calls.NewResolver(src, func(fn *types.Func, fact *summary.Fact) bool { return pass.ImportObjectFact(fn, fact) })
	graph := effects.Build(src, targets, held.Analyse(src, targets))
	context := callers.NewContext(graph)
	pairs := pairing.NewIndex(graph)
	ordering := sync.OnceValue(func() *order.Graph {
		return order.Build(context, pairs, func(imported *types.Package, fact *order.Fact) bool { return pass.ImportPackageFact(imported, fact) })
	})
	uses := sync.OnceValue(func() *guards.Index { return guards.NewIndex(context) })
	return &Package{
		Context: context,
		Writer:  evidence.NewWriter(graph),
		Pairing: pairs,
		Cycles:  func() []order.Cycle { return ordering().Cycles },
		Guards:  uses,
		Sharing: sync.OnceValue(func() *sharing.Index { return sharing.NewIndex(context, uses()) }),
		Waits:   sync.OnceValue(func() *waits.Index { return waits.NewIndex(context) }),
	}, ordering
}

func exportSummaries(pass *analysis.Pass, graph *effects.Graph) {
	place := evidence.NewWriter(graph).Place
	for f := range graph.All() {
		if object, ok := f.Body.Object().(*types.Func); ok && object.Exported() {
			graph.Targets.DescribeResults(f.Func)
			if fact := summary.Export(f.Func, place); fact != nil {
				pass.ExportObjectFact(object, fact)
			}
		}
	}
}
