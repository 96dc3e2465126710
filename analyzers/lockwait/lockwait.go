package lockwait

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/evidence"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/locks"
	"github.com/locklint/locklint/analyzers/internal/rule"
	"github.com/locklint/locklint/analyzers/internal/summary"
	"github.com/locklint/locklint/analyzers/internal/waits"
)

//go:embed doc.go
var doc string

// Analyzer is the lockwait rule.
var Analyzer = rule.New(doc, locks.Analyzer, locks.Query(check))

func check(pass *analysis.Pass, pkg *locks.Package) {
	isWait := func(effect *summary.Effect) bool { return effect.Kind.Waits() }
	reported := map[ssa.Instruction]bool{}
	for f := range pkg.All() {
		if f.InTest {
			continue // Tests hold locks to stage an interleaving.
		}
		stuck := map[ssa.Instruction]ssa.Instruction{} // where each section waits in vain
		for wait := range pkg.Events(f, isWait, effects.UnderLock) {
			for _, hold := range wait.Holding() {
				culprit := pkg.Culprit(wait, hold.Path)
				if block, blocked := pkg.Waits().Blocked(wait, hold); blocked && !reported[culprit.At] && !follows(wait, stuck[hold.At]) {
					reported[culprit.At], stuck[hold.At] = true, wait.At
					pass.Report(diagnose(pkg, wait, hold, culprit, block))
				}
			}
		}
	}
}

// follows reports whether wait comes only after an earlier one has ended, by when the goroutine is past the lock.
func follows(wait effects.Event, earlier ssa.Instruction) bool {
	return earlier != nil && code.Dominates(earlier, wait.At)
}

func diagnose(pkg *locks.Package, wait effects.Event, hold held.Hold, culprit *summary.Effect, block waits.Block) analysis.Diagnostic {
	name := pkg.HoldName(hold)
	related := append([]analysis.RelatedInformation{pkg.Taken(hold)}, pkg.Around(wait.Effect(), culprit)...)
	related = append(related, pkg.Chain(block.Acquire.Effect())...)
	if at := block.Signal.At; at != nil {
		related = append(related, pkg.Note(at, "only then does %s end the wait", pkg.FuncName(at)))
	}
	return analysis.Diagnostic{
		Pos: pkg.Pos(culprit.At),
		Message: fmt.Sprintf("%s %s %s while holding %s, but the goroutine that would end the wait may need %[4]s first; release it before waiting",
			pkg.FuncName(culprit.At), evidence.Verb(culprit), pkg.Name(wait.Path), name),
		Related: related,
	}
}
