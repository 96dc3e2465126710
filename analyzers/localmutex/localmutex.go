package localmutex

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/locks"
	"github.com/locklint/locklint/analyzers/internal/rule"
	"github.com/locklint/locklint/analyzers/internal/sharing"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

//go:embed doc.go
var doc string

// Analyzer is the localmutex rule.
var Analyzer = rule.New(doc, locks.Analyzer, locks.Query(check))

func check(pass *analysis.Pass, pkg *locks.Package) {
	if !pkg.Pairing.UsesLocks() {
		return
	}
	for _, m := range pkg.Sharing().Mismatches {
		mutex, state := pkg.Name(m.Lock.Path), pkg.Name(m.Path)
		d := analysis.Diagnostic{Pos: pkg.Pos(m.Lock.At)}
		made := "the mutex is made here"
		switch m.Scope {
		case sharing.PerCall:
			at, lock, _ := m.AtLock()
			d.Pos, mutex = pkg.Pos(at), pkg.HoldName(held.Hold{Path: lock, At: at})
			if m.Kind == summary.Invoke {
				state = "what " + state + " uses"
			}
			d.Message = fmt.Sprintf("%s is a new mutex each time, but %s is shared, so the lock keeps nobody out; keep one mutex beside what it guards", mutex, state)
		case sharing.Replaced:
			d.Message = fmt.Sprintf("each call replaces %s before locking it, so the lock keeps nobody away from %s; make the mutex once", mutex, state)
		case sharing.Copied:
			made = "the copy is made here"
			d.Message = fmt.Sprintf("the mutex of %s is a copy, but %s is still shared with the original; use a pointer", pkg.Name(m.Lock.Path.Object()), state)
			if m.Kind == summary.Acquire {
				d.Message = fmt.Sprintf("the mutex of %s is a copy, so the caller's stays unlocked; use a pointer", state)
			}
			d.SuggestedFixes = pointerReceiver(pkg, m)
		default:
			continue
		}
		d.Related = append(d.Related, pkg.Note(m.Made[0], "%s", made))
		d.Related = append(d.Related, slices.DeleteFunc(pkg.Chain(m.Effect()), func(link analysis.RelatedInformation) bool { return link.Pos == d.Pos })...)
		d.Related = append(d.Related, pkg.Overlap(m.Overlap)...)
		pass.Report(d)
	}
}
