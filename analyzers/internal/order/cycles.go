package order

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Cycle is a ring of edges that different goroutines can be on at once. The
// first edge is the one that goes against the prevailing order.
type Cycle []Link

// A Link is an edge of a cycle and the witness that takes part in it.
type Link struct {
	*Edge
	Witness
}

// findCycles reports each cycle through its least used edge, and then removes
// that edge, so that one mistake is one cycle. Short cycles go first.
func (g *Graph) findCycles() {
	ring := onRings(g.edges)
	for _, edge := range ring {
		slices.SortStableFunc(edge.Witnesses, func(a, b Witness) int { return a.distance() - b.distance() })
	}
	slices.SortStableFunc(ring, func(a, b *Edge) int {
		first, second := a.Witnesses[0], b.Witnesses[0]
		return cmp.Or(cmp.Compare(first.Place, second.Place), len(a.Witnesses)-len(b.Witnesses), g.comparePlaces(first, second))
	})
	for _, longest := range []int{2, len(ring)} {
		outgoing := byOrigin(ring)
		for _, edge := range slices.Clone(ring) {
			if cycle := concurrent(pathBack(outgoing, edge, longest)); cycle != nil {
				g.Cycles = append(g.Cycles, cycle)
				isEdge := func(e *Edge) bool { return e == edge }
				g.edges = slices.DeleteFunc(g.edges, isEdge)
				ring = onRings(slices.DeleteFunc(ring, isEdge))
				outgoing = byOrigin(ring)
			}
		}
	}
}

func byOrigin(edges []*Edge) map[string][]*Edge {
	outgoing := map[string][]*Edge{}
	for _, edge := range edges {
		outgoing[edge.From.ID] = append(outgoing[edge.From.ID], edge)
	}
	return outgoing
}

// onRings peels off the edges that no cycle leads into or out of.
func onRings(edges []*Edge) []*Edge {
	from, to := func(e *Edge) string { return e.From.ID }, func(e *Edge) string { return e.To.ID }
	return peel(peel(edges, from, to), to, from)
}

func peel(edges []*Edge, tail, head func(*Edge) string) []*Edge {
	leaving, entering := map[string][]*Edge{}, map[string]int{}
	for _, edge := range edges {
		leaving[tail(edge)] = append(leaving[tail(edge)], edge)
		entering[head(edge)]++
	}
	peeled := slices.DeleteFunc(slices.Clone(edges), func(e *Edge) bool { return entering[tail(e)] > 0 })
	for ; len(peeled) > 0; peeled = peeled[1:] {
		node := head(peeled[0])
		if entering[node]--; entering[node] == 0 {
			peeled = append(peeled, leaving[node]...)
		}
	}
	return slices.DeleteFunc(slices.Clone(edges), func(e *Edge) bool { return entering[tail(e)] == 0 })
}

// pathBack returns the shortest ring that starts with first, if it has at most longest edges.
func pathBack(outgoing map[string][]*Edge, first *Edge, longest int) []*Edge {
	if !slices.Contains(outgoing[first.From.ID], first) {
		return nil
	}
	reachedBy := map[string]*Edge{first.To.ID: first}
	frontier := []*Edge{first}
	for length := 2; length <= longest && len(frontier) > 0 && reachedBy[first.From.ID] == nil; length++ {
		var next []*Edge
		for _, edge := range frontier {
			for _, onward := range outgoing[edge.To.ID] {
				if reachedBy[onward.To.ID] == nil {
					reachedBy[onward.To.ID] = onward
					next = append(next, onward)
				}
			}
		}
		frontier = next
	}
	var ring []*Edge
	for edge := reachedBy[first.From.ID]; edge != nil; edge = reachedBy[edge.From.ID] {
		if ring = append(ring, edge); edge == first {
			break
		}
	}
	slices.Reverse(ring)
	return ring
}

// concurrent picks a witness for each edge such that all can be waiting at once. It prefers partners that the package itself runs.
func concurrent(ring []*Edge) Cycle {
	for i := 0; len(ring) > 0 && i < len(ring[0].Witnesses); i++ {
		cycle := Cycle{{ring[0], ring[0].Witnesses[i]}}
		for _, edge := range ring[1:] {
			fits := func(w Witness) bool { return cycle.admits(w, len(ring)) }
			next := slices.IndexFunc(edge.Witnesses, func(w Witness) bool { return w.isRunHere && fits(w) })
			if next < 0 {
				next = slices.IndexFunc(edge.Witnesses, fits)
			}
			if next < 0 {
				break
			}
			cycle = append(cycle, Link{edge, edge.Witnesses[next]})
		}
		if len(cycle) == len(ring) && !cycle.isSettled() {
			return cycle
		}
	}
	return nil
}

// isSettled reports whether one import has the whole cycle. That package has
// judged it already, and knew more than its fact says.
func (c Cycle) isSettled() bool {
	return slices.ContainsFunc(c[0].imports, func(at token.Pos) bool {
		return !slices.ContainsFunc(c, func(link Link) bool { return link.Place == "" || !slices.Contains(link.imports, at) })
	})
}

// admits reports whether w can be the next link of a cycle of that length. A
// long cycle needs many things to coincide, so each link must be beyond doubt.
func (c Cycle) admits(w Witness, length int) bool {
	follows := func(a, b Witness) bool {
		return a.meets(b) && a.blocks(b) && (length == 2 || !a.Modal && !slices.Contains(a.Modes[:], summary.Shared))
	}
	closes := len(c)+1 < length || follows(w, c[0].Witness)
	return closes && follows(c[len(c)-1].Witness, w) && !slices.ContainsFunc(c, func(link Link) bool { return link.excludes(w) })
}

// comparePlaces puts the later of two witnesses first: what was written last is the likelier mistake.
func (g *Graph) comparePlaces(a, b Witness) int {
	if a.Place != "" || b.Place != "" {
		return 0
	}
	x, y := g.context.Source.Fset.Position(a.Event.At.Pos()), g.context.Source.Fset.Position(b.Event.At.Pos())
	return cmp.Or(cmp.Compare(y.Filename, x.Filename), y.Offset-x.Offset)
}
