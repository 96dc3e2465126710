// Package check runs an analyzer on a graph of packages. Unlike
// go/analysis/checker it analyses each package as it is loaded and keeps only
// its facts, so memory does not grow with the syntax of the whole project.
package check

import (
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/internal/finding"
	"github.com/locklint/locklint/internal/guard"
	"github.com/locklint/locklint/internal/load"
	"github.com/locklint/locklint/internal/scope"
)

// An Outcome is what a run found, and what kept it from looking everywhere.
type Outcome struct {
	Findings []finding.Finding // sorted, once each
	Errors   []error
	// Analysed are the roots that Findings covers.
	Analysed []*load.Package
}

// Run reports what analyzer finds in the roots of graph. After each root it
// calls progress with the number done so far.
func Run(graph *load.Graph, analyzer *analysis.Analyzer, progress func(done int)) Outcome {
	var (
		mu      sync.Mutex
		outcome Outcome
	)
	failures := load.Walk(graph, func(unit *load.Unit, imported []*factSet) *factSet {
		facts := &factSet{pkg: unit.Types, imports: imported, facts: map[factKey]analysis.Fact{}}
		findings, err := analyse(unit, facts, analyzer)

		mu.Lock()
		defer mu.Unlock()
		outcome.Findings = append(outcome.Findings, findings...)
		if err != nil {
			outcome.Errors = append(outcome.Errors, fmt.Errorf("%s: %w", unit.Path, err))
		} else if unit.Root {
			outcome.Analysed = append(outcome.Analysed, unit.Package)
			progress(len(outcome.Analysed))
		}
		return facts
	})
	for _, failure := range failures {
		outcome.Errors = append(outcome.Errors, failure)
	}
	slices.SortFunc(outcome.Errors, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	outcome.Errors = slices.CompactFunc(outcome.Errors, func(a, b error) bool { return a.Error() == b.Error() })
	outcome.Findings = finding.Sorted(outcome.Findings)
	return outcome
}

// analyse runs analyzer on a root, and only what it requires on another package.
func analyse(unit *load.Unit, facts *factSet, analyzer *analysis.Analyzer) ([]finding.Finding, error) {
	facts.export(nil, &unit.Verdict)
	if !unit.HasBodies() || unit.Types == types.Unsafe {
		return nil, nil
	}
	r := runner{
		unit:    unit,
		facts:   newFactView(facts),
		results: map[*analysis.Analyzer]any{scope.Analyzer: unit.Verdict}, // The loader has decided already.
	}
	if !unit.Root {
		return nil, r.runAll(analyzer.Requires)
	}
	if err := r.run(analyzer); err != nil {
		return nil, err
	}
	return finding.Resolve(unit.Fset, unit.Path, unit.Syntax, r.diagnostics)
}

// A runner runs analyzers on one package, each once.
type runner struct {
	unit        *load.Unit
	facts       factView
	results     map[*analysis.Analyzer]any
	diagnostics []analysis.Diagnostic
}

func (r *runner) runAll(analyzers []*analysis.Analyzer) error {
	for _, analyzer := range analyzers {
		if err := r.run(analyzer); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) run(analyzer *analysis.Analyzer) (err error) {
	if _, done := r.results[analyzer]; done {
		return nil
	}
	if err := r.runAll(analyzer.Requires); err != nil {
		return err
	}
	pass := &analysis.Pass{
		Analyzer:   analyzer,
		Fset:       r.unit.Fset,
		Files:      r.unit.Syntax,
		Pkg:        r.unit.Types,
		TypesInfo:  r.unit.Info,
		TypesSizes: r.unit.Sizes,
		Module:     r.unit.Module,
		ResultOf:   r.results,
		ReadFile:   os.ReadFile,
		Report:     func(d analysis.Diagnostic) { r.diagnostics = append(r.diagnostics, d) },
	}
	r.facts.attach(pass)
	r.results[analyzer], err = guard.Call(analyzer.Run, pass)
	return err
}
