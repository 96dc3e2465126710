package lockorder

import (
	_ "embed"
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/locks"
	"github.com/locklint/locklint/analyzers/internal/order"
	"github.com/locklint/locklint/analyzers/internal/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the lockorder rule.
var Analyzer = rule.New(doc, locks.Analyzer, locks.Query(check))

// maxAlso is how many further places with the wrong order a finding lists.
const maxAlso = 8

func check(pass *analysis.Pass, pkg *locks.Package) {
	for _, cycle := range pkg.Cycles() {
		first := cycle[0]
		d := analysis.Diagnostic{Pos: first.Import, Message: message(pkg, cycle)}
		if first.Place == "" {
			culprit := pkg.Culprit(first.Event, first.Hold.Path)
			d.Pos = pkg.Pos(culprit.At)
			d.Related = append([]analysis.RelatedInformation{pkg.Taken(first.Hold)}, pkg.Around(first.Event.Effect(), culprit)...)
		}
		for _, link := range cycle[1:] {
			if link.Place == "" {
				d.Related = append(d.Related, pkg.Note(link.Hold.At, "meanwhile %s holds %s", pkg.FuncName(link.Hold.At), link.From.Name))
				d.Related = append(d.Related, pkg.Chain(link.Event.Effect())...)
			}
		}
		for _, also := range first.Witnesses[:min(len(first.Witnesses), maxAlso)] {
			if also.Place == "" && also.Event.At != first.Event.At {
				d.Related = append(d.Related, pkg.Note(also.Event.At, "%s also takes %s before %s", pkg.FuncName(also.Event.At), first.From.Name, first.To.Name))
			}
		}
		pass.Report(d)
	}
}

func message(pkg *locks.Package, cycle order.Cycle) string {
	first := cycle[0]
	if len(cycle) == 1 {
		return fmt.Sprintf("%s is taken while %s is held, and callers can give the two either way round; order them by a fixed key",
			pkg.Name(first.Event.Path), pkg.HoldName(first.Hold))
	}
	orders := make([]string, len(cycle))
	for i, link := range cycle {
		who := link.Place
		if who == "" {
			who = pkg.FuncName(link.Event.At)
		}
		orders[i] = fmt.Sprintf("%s takes %s before %s", who, link.From.Name, link.To.Name)
	}
	return fmt.Sprintf("%s, but %s; each can end up waiting for the other, so settle on one order", orders[0], strings.Join(orders[1:], " and "))
}
