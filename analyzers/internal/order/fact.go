package order

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// A Fact carries a package's edges, and those it imported, to its importers.
// Under go vet a package sees only the facts of its direct imports.
type Fact struct{ Edges []wireEdge }

// AFact marks Fact as an analysis.Fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return strconv.Itoa(len(f.Edges)) + " edges" }

type wireEdge struct {
	From, To Node
	Circumstances
}

// maxExportedEdges keeps the fact small however deep the imports go. The nearest edges come first.
const maxExportedEdges = 128

// Fact returns the edges for importers, or nil. The edges that closed a cycle
// here are not among them, so no importer reports it again.
func (g *Graph) Fact() *Fact {
	var fact Fact
	for _, edge := range g.edges {
		if len(fact.Edges) == maxExportedEdges || strings.HasSuffix(edge.From.ID, " local") || strings.HasSuffix(edge.To.ID, " local") {
			continue
		}
		witness := edge.Witnesses[0]
		for _, other := range edge.Witnesses {
			if len(other.Gates) < len(witness.Gates) {
				witness = other
			}
		}
		if witness.Place == "" {
			witness.Place = g.context.Source.Place(witness.Event.At.Pos())
		}
		fact.Edges = append(fact.Edges, wireEdge{edge.From, edge.To, witness.Circumstances})
	}
	if len(fact.Edges) == 0 {
		return nil
	}
	return &fact
}

func (g *Graph) importEdges(importFact func(*types.Package, *Fact) bool) {
	src := g.context.Source
	seen := map[*types.Package]bool{}
	for _, file := range src.Files {
		for _, spec := range file.Imports {
			var fact Fact
			name := src.Info.PkgNameOf(spec)
			if name == nil || seen[name.Imported()] || src.InTest(spec.Pos()) {
				continue
			}
			if seen[name.Imported()] = true; importFact(name.Imported(), &fact) {
				g.addImported(fact, spec.Pos())
			}
		}
	}
}

func (g *Graph) addImported(fact Fact, at token.Pos) {
	for _, wire := range fact.Edges {
		edge := g.edge(wire.From, wire.To)
		edge.imports = append(edge.imports, at)
		if len(edge.Witnesses) == 0 || edge.Witnesses[len(edge.Witnesses)-1].Place != wire.Place {
			edge.add(Witness{Circumstances: wire.Circumstances, Import: at})
		}
	}
}
