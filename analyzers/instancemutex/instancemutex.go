package instancemutex

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/locks"
	"github.com/locklint/locklint/analyzers/internal/rule"
	"github.com/locklint/locklint/analyzers/internal/sharing"
)

//go:embed doc.go
var doc string

// Analyzer is the instancemutex rule.
var Analyzer = rule.New(doc, locks.Analyzer, locks.Query(check))

func check(pass *analysis.Pass, pkg *locks.Package) {
	if !pkg.Pairing.UsesLocks() {
		return
	}
	for _, m := range pkg.Sharing().Mismatches {
		if m.Scope != sharing.PerInstance && m.Scope != sharing.PerClone {
			continue
		}
		owner := access.ShortName(access.TypeName(m.Lock.Path.Owner().Type()))
		mutex, state := pkg.Name(m.Lock.Path.Class()), pkg.Name(m.Path)
		d := analysis.Diagnostic{
			Pos:     pkg.Pos(m.LockedAt()),
			Message: fmt.Sprintf("each %s has a mutex of its own, but they all write %s under it; share one mutex along with what it guards", owner, state),
		}
		if m.Scope == sharing.PerClone {
			d.Pos = pkg.Pos(m.Made[0])
			d.Message = fmt.Sprintf("this %s gets a mutex of its own but shares %s with the one it is made from; share the mutex too, through a pointer", owner, pkg.Name(m.Shared()))
			d.Related = append(d.Related, pkg.Note(m.LockedAt(), "each locks its own %s here", mutex))
		}
		d.Related = append(d.Related, pkg.Chain(m.Effect())...)
		for i, made := range m.Made {
			if m.Scope == sharing.PerInstance {
				d.Related = append(d.Related, pkg.Note(made, "%s is made here, with a new mutex", []string{"an instance", "another"}[i]))
			}
		}
		d.Related = append(d.Related, pkg.Overlap(m.Overlap)...)
		pass.Report(d)
	}
}
