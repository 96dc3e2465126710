package instancemutex

import (
	"cmp"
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
		at, lock, shared := m.AtLock()
		owner := cmp.Or(access.ShortName(lock.OwnerType()), "instance")
		if lock.Step.Kind == access.Elem {
			owner = "goroutine"
		}
		mutex, state := pkg.Name(lock), pkg.Name(shared)
		d := analysis.Diagnostic{
			Pos:     pkg.Pos(at),
			Message: fmt.Sprintf("each %s locks its own %s, but they all write the same %s; share one mutex along with it", owner, mutex, state),
		}
		if field := lock.Variable().Step.Field; field != nil && field.Embedded {
			d.Message = fmt.Sprintf("each %s locks itself, but they all write the same %s; share one mutex along with it", owner, state)
		}
		if m.Scope == sharing.PerClone {
			d.Pos = pkg.Pos(m.Made[0])
			d.Message = fmt.Sprintf("this %s gets a mutex of its own but shares %s with the one it is made from; share the mutex too, through a pointer", owner, pkg.Name(shared.Class()))
			d.Related = append(d.Related, pkg.Note(at, "each locks its own mutex here"))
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
