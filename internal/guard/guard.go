// Package guard keeps an internal error in one package from ending the analysis
// of the others, in drivers that would crash or give up on its importers.
package guard

import (
	"fmt"
	"go/types"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"
)

var (
	guarded  sync.Map // *analysis.Analyzer → true
	failures sync.Map // *types.Package → error
)

// Install changes analyzer and all that it requires so that none of them fails
// or panics. Once one would have, the rest pass over that package, and Failure
// has the cause. The change is in place because results are keyed by analyzer.
func Install(analyzer *analysis.Analyzer) {
	if _, done := guarded.LoadOrStore(analyzer, true); done {
		return
	}
	for _, required := range analyzer.Requires {
		Install(required)
	}
	var nothing any
	if analyzer.ResultType != nil {
		nothing = reflect.Zero(analyzer.ResultType).Interface()
	}
	run := analyzer.Run
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		if Failure(pass.Pkg) != nil {
			return nothing, nil
		}
		result, err := Call(run, pass)
		if err != nil {
			failures.LoadOrStore(pass.Pkg, err)
			return nothing, nil
		}
		return result, nil
	}
}

// Failure returns what stopped the analysis of pkg, or nil.
func Failure(pkg *types.Package) error {
	failure, _ := failures.Load(pkg)
	err, _ := failure.(error)
	return err
}

// Failures returns what stopped the analysis of pkg or of anything that it imports.
func Failures(pkg *types.Package) (errs []error) {
	seen := map[*types.Package]bool{pkg: true}
	for queue := []*types.Package{pkg}; len(queue) > 0; queue = queue[1:] {
		if err := Failure(queue[0]); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", queue[0].Path(), err))
		}
		for _, imported := range queue[0].Imports() {
			if !seen[imported] {
				seen[imported] = true
				queue = append(queue, imported)
			}
		}
	}
	return errs
}

// Call runs an analyzer's Run function and turns a panic into an error.
func Call(run func(*analysis.Pass) (any, error), pass *analysis.Pass) (result any, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("internal error: %v%s", value, origin())
		}
	}()
	return run(pass)
}
