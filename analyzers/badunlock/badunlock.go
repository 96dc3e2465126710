package badunlock

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/evidence"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/locks"
	"github.com/locklint/locklint/analyzers/internal/pairing"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the badunlock rule.
var Analyzer = rule.New(doc, locks.Analyzer, locks.Query(check))

func check(pass *analysis.Pass, pkg *locks.Package) {
	for f := range pkg.All() {
		reported := map[ssa.Instruction]bool{}
		for _, unlock := range f.Releases {
			if unlock.Match <= held.Alias || unlock.State.Doubtful || reported[unlock.At] || pairing.Confused(f, unlock.Path) {
				continue
			}
			if d, ok := diagnose(pkg, f, unlock); ok {
				reported[unlock.At] = true
				d.Pos = pkg.Pos(unlock.At)
				d.Message += "; that is a fatal error, which recover cannot catch"
				pass.Report(d)
			}
		}
	}
}

func diagnose(pkg *locks.Package, f *effects.Func, unlock held.Unlock) (d analysis.Diagnostic, ok bool) {
	name := pkg.HoldName(held.Hold{Lock: unlock.Lock, At: unlock.At})
	releases := fmt.Sprintf("%s releases %s", pkg.Callee(unlock.At), name)
	if selector := pkg.LockCall(unlock.At); selector != nil {
		releases = fmt.Sprintf("%s releases %s", selector.Sel.Name, name)
	}
	earlier := unlock.Earlier
	switch {
	case pkg.Paths.Reassigns(f.Body, unlock.Path) || pkg.Pairing.IsStaged(f, unlock.Path):
		return d, false
	case f.InTest && pairing.Succeeds(f, unlock.At):
		return d, false // A test decides which path it takes.
	case unlock.Match == held.WrongMode && pairing.ReleasesEitherMode(f, unlock):
		return d, false
	case unlock.Match == held.WrongMode:
		d.Message = fmt.Sprintf("%s in the wrong mode: it is %s", releases, evidence.Locked(earlier.Mode))
		d.Related = append(d.Related, pkg.Taken(earlier))
		if !pairing.Succeeds(f, unlock.At) {
			d.SuggestedFixes = pkg.ChangeToUnlock(unlock.At, earlier.Mode)
		}
	case unlock.Match == held.Again && (earlier.At == unlock.At && pairing.RelocksInLoop(f, unlock) || pkg.Pairing.MayComeBack(earlier)):
		return d, false
	case unlock.Match == held.Again && isAssignment(earlier.At):
		d.Message = releases + " after an assignment has replaced it with an unlocked one"
		d.Related = append(d.Related, pkg.Note(earlier.At, "the mutex is overwritten here"))
	case unlock.Match == held.Again:
		d.Message = releases + " a second time"
		d.Related = append(d.Related, pkg.Note(earlier.At, "it is first released here"))
	case pkg.Pairing.CallerHolds(f, unlock.Path):
		return d, false
	default:
		return unheld(pkg, f, unlock, releases)
	}
	return d, true
}

// unheld judges the release of a lock that could only be the caller's.
func unheld(pkg *locks.Package, f *effects.Func, unlock held.Unlock, releases string) (d analysis.Diagnostic, ok bool) {
	for _, other := range f.Releases {
		if other.At == unlock.At && other.Match == held.Exact && other.Earlier.Status == held.Held {
			d.Message = releases + " on a path that has not locked it"
			d.Related = append(d.Related, pkg.Note(other.Earlier.At, "only other paths lock it here"))
			return d, !slices.ContainsFunc(unlock.State.Facts, isCallersFlag) && !pkg.Pairing.KeptAnywhere(unlock.Path)
		}
	}
	if unlock.Brief {
		d.Message = releases + " for a while, but nothing has locked it"
		return d, pkg.Pairing.IsEnteredFree(f, unlock.Path)
	}
	if pkg.Pairing.KeptAnywhere(unlock.Path) || !unlock.Path.Exact() || pkg.LockCall(unlock.At) == nil {
		return d, false
	}
	for _, hold := range unlock.State.Holding() {
		if !pairing.Releases(f, hold.Lock) && !pkg.Pairing.CallerReleases(f, hold.Path) && pkg.Pairing.AreDistinct(hold.Path, unlock.Path) {
			d.Message = fmt.Sprintf("%s, but it is %s that is locked", releases, pkg.HoldName(hold))
			d.Related = append(d.Related, pkg.Taken(hold))
			return d, true
		}
	}
	if f.Body.Name() == "Unlock" && pkg.Paths.IsFresh(unlock.Path) {
		return d, false // A lock of the program's own fails just as a mutex would.
	}
	d.Message = releases + ", which nothing has locked"
	return d, pkg.Pairing.CannotBeHeld(f, unlock.Path)
}

// isCallersFlag reports whether the path tested a boolean that the caller supplies, perhaps to say that it holds the lock.
func isCallersFlag(known cond.Known) bool {
	return known.IsFlag() || known.Y.Root.Name == "true" && known.X.Owner() != nil
}

func isAssignment(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.Store)
	return ok
}
