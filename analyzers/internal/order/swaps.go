package order

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
)

// findSwaps reports functions that lock two instances of one type in the order
// of their parameters, where callers give those in both orders. Such a cycle
// has one edge.
func (g *Graph) findSwaps() {
	reported := map[*effects.Func]bool{}
	for _, witness := range g.peers {
		f, first, second := witness.Event.Func, witness.Hold.Path, witness.Event.Path
		if reported[f] || !g.isUngated(witness) || slices.ContainsFunc(witness.Event.States, comparesOrder) {
			continue
		}
		if g.isSwapped(f, first, second, 0) {
			reported[f] = true
			node := g.node(first)
			g.Cycles = append(g.Cycles, Cycle{{&Edge{From: node, To: node, Witnesses: []Witness{witness}}, witness}})
		}
	}
}

func (g *Graph) isUngated(w Witness) bool {
	return !slices.ContainsFunc(g.gates(w.Event.Func, w.Event.States[0], w.Hold), func(gate Gate) bool { return !gate.Shared })
}

// comparesOrder reports whether the path has compared two things, as code that orders its locks does.
func comparesOrder(state held.State) bool {
	return slices.ContainsFunc(state.Facts, func(k cond.Known) bool {
		if _, called := k.X.Root.Value.(*ssa.Call); called && k.X.IsRoot() {
			return k.Less || k.Y.Root.Name == "true" || k.Y.Root.Name == "1" || k.Y.Root.Name == "-1" // a.Less(b), or cmp.Compare(a, b) < 0
		}
		if _, called := k.Y.Root.Value.(*ssa.Call); called && k.Less {
			return true
		}
		symmetric := k.X.Class() == k.Y.Class() || k.X.IsRoot() && k.Y.IsRoot() && k.X.Root.Kind == k.Y.Root.Kind
		return k.Less && symmetric
	})
}

// isSwapped reports whether the two locks can also come in the opposite order.
func (g *Graph) isSwapped(f *effects.Func, first, second *access.Path, depth int) bool {
	const maxDepth = 2
	if !first.Exact() || !second.Exact() {
		return false
	}
	many := g.context.Threads(f).Many
	// The keys that a callback is given, as by sort, come from one goroutine. A helper's callers may have put them in order.
	isHelper := !g.context.IsExported(f) && len(g.context.Callers(f)) > 0 && g.context.Threads(f).Entry != f && first.Outside(f.Body) == first
	if !isHelper && (many || f.Body.Parent() == nil) && areInterchangeable(first, second, many) {
		return true
	}
	var seen [][2]*access.Path
	for _, call := range g.context.Callers(f) {
		pair := [2]*access.Path{call.Callee.Binding.Apply(first), call.Callee.Binding.Apply(second)}
		if isParameter(first) {
			pair = [2]*access.Path{pair[0].Class(), pair[1].Class()} // Callers name the same mutexes each in their own terms.
		}
		if pair[0] == pair[1] || slices.ContainsFunc(call.States, comparesOrder) {
			continue
		}
		if slices.Contains(seen, [2]*access.Path{pair[1], pair[0]}) && g.context.Threads(f).Entry != nil {
			return true
		}
		seen = append(seen, pair)
		if depth < maxDepth && g.isSwapped(call.Caller, pair[0], pair[1], depth+1) {
			return true
		}
	}
	return false
}

// areInterchangeable reports whether two locks are picked from one container
// by two keys that come from outside: from parameters, or with each request.
func areInterchangeable(a, b *access.Path, perRequest bool) bool {
	for ; !a.IsRoot() && !b.IsRoot(); a, b = a.Parent, b.Parent {
		if a.Step != b.Step {
			isGiven := func(index *access.Path) bool {
				if index == nil || !index.IsRoot() {
					return false
				}
				call, called := index.Root.Value.(*ssa.Call)
				return index.Root.Kind == access.Param || perRequest && called && code.Builtin(&call.Call) == "" && call.Call.Signature().Results().Len() == 1
			}
			return a.Parent == b.Parent && isGiven(a.Step.Index) && isGiven(b.Step.Index)
		}
	}
	return false
}
