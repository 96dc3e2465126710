package lockleak

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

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
	for f := range pkg.All() {
		for _, leaks := range byHold(pkg.Pairing.Leaks(f)) {
			pass.Report(diagnose(pkg, f, leaks))
		}
	}
}

// byHold groups the leaks of one Lock call, which one deferred unlock would all fix.
func byHold(leaks []pairing.Leak) (groups [][]pairing.Leak) {
	for _, leak := range leaks {
		if i := slices.IndexFunc(groups, func(group []pairing.Leak) bool { return group[0].At == leak.At }); i >= 0 {
			groups[i] = append(groups[i], leak)
		} else {
			groups = append(groups, []pairing.Leak{leak})
		}
	}
	return groups
}

func diagnose(pkg *locks.Package, f *effects.Func, leaks []pairing.Leak) analysis.Diagnostic {
	var exits []analysis.RelatedInformation
	for _, leak := range leaks {
		pos, how := leaves(pkg, f, leak)
		exits = append(exits, analysis.RelatedInformation{Pos: pos, Message: how})
	}
	leak := leaks[0]
	// An exit above the Lock comes an iteration after the mistake.
	exits = preferring(exits, func(e analysis.RelatedInformation) bool { return e.Pos >= pkg.Pos(leak.At) })
	exits = preferring(exits, func(e analysis.RelatedInformation) bool { return e.Message != somePath })
	slices.SortFunc(exits, func(a, b analysis.RelatedInformation) int { return cmp.Compare(a.Pos, b.Pos) })
	exits = slices.Compact(exits)
	what := fmt.Sprintf("%s leaves %s %s", exits[0].Message, pkg.HoldName(leak.Hold), evidence.Locked(leak.Mode))
	d := analysis.Diagnostic{Pos: exits[0].Pos, Message: what + ", and nothing releases it later; unlock it before returning"}
	if taken := pkg.Taken(leak.Hold); taken.Pos != d.Pos {
		d.Related = append(d.Related, taken)
	}
	if pairing.Releases(f, leak.Lock) {
		d.Message = what + ", although other paths release it; unlock it here too, or defer the unlock"
		d.Related = append(d.Related, released(pkg, f, leak))
	}
	for _, exit := range exits[1:] {
		exit.Message += " keeps it too"
		d.Related = append(d.Related, exit)
	}
	return d
}

// preferring returns the good exits, or all of them if none is good.
func preferring(exits []analysis.RelatedInformation, good func(analysis.RelatedInformation) bool) []analysis.RelatedInformation {
	if !slices.ContainsFunc(exits, good) {
		return exits
	}
	return slices.DeleteFunc(exits, func(e analysis.RelatedInformation) bool { return !good(e) })
}

const somePath = "a path from here"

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
	return pkg.Pos(leak.At), somePath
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
