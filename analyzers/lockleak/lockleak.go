package lockleak

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/evidence"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/locks"
	"github.com/locklint/locklint/analyzers/internal/pairing"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the lockleak rule.
var Analyzer = rule.New(doc, locks.Analyzer, locks.Query(check))

func check(pass *analysis.Pass, pkg *locks.Package) {
	for _, f := range pkg.Funcs {
		reported := map[token.Pos]bool{}
		for _, leak := range pkg.Pairing.Leaks(f) {
			pos, how := leaves(pkg, f, leak)
			if reported[pos] {
				continue
			}
			reported[pos] = true
			name := pkg.HoldName(leak.Hold)
			pass.Report(analysis.Diagnostic{
				Pos:     pos,
				Message: fmt.Sprintf("%s leaves %s %s, although other paths release it; unlock it here too, or defer the unlock", how, name, evidence.Locked(leak.Mode)),
				Related: []analysis.RelatedInformation{pkg.Taken(leak.Hold), released(pkg, f, leak)},
			})
		}
	}
}

// leaves returns the statement that skips the unlock, as nearly as it can be told.
func leaves(pkg *locks.Package, f *effects.Func, leak pairing.Leak) (token.Pos, string) {
	if leak.Return != nil && leak.Return.Pos().IsValid() {
		return leak.Return.Pos(), "this return"
	}
	if departure, ok := f.Departure(leak.Hold, leak.Block); ok {
		switch jump := pkg.Jump(departure).(type) {
		case *ast.BranchStmt:
			return jump.Pos(), "this " + jump.Tok.String()
		case *ast.ReturnStmt:
			return jump.Pos(), "this return"
		}
	}
	return pkg.Pos(leak.At), "a path from here"
}

func released(pkg *locks.Package, f *effects.Func, leak pairing.Leak) analysis.RelatedInformation {
	var best held.Unlock
	for _, unlock := range f.Releases {
		if unlock.Lock == leak.Lock && unlock.Match == held.Exact && (best.At == nil || unlock.Earlier.At == leak.At) {
			best = unlock
		}
	}
	return pkg.Note(best.At, "another path releases it here")
}
