package effects

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// Code that fills in a field on first use does so only if nothing has before it.

// HasFired reports whether the event comes from a sync.Once, or from filling in a
// nil field or a cache, that its function has already been through.
func (g *Graph) HasFired(e Event) bool {
	once := e.Effect().Through(stdlib.IsOnce)
	repeats := func(earlier *summary.Effect) bool {
		return once != nil && earlier.Through(stdlib.IsOnce) == once || e.Via != nil && fills(earlier, e.Via.When)
	}
	return slices.ContainsFunc(e.Func.Calls, func(call *Call) bool {
		return call.At != e.At && code.Dominates(call.At, e.At) && (primes(call, e) || slices.ContainsFunc(call.Callee.Func.Effects, repeats))
	})
}

// primes reports whether earlier is the same call as that of e, which can return early, and drops its result. It was made to fill a cache.
func primes(earlier *Call, e Event) bool {
	call, ok := earlier.At.(*ssa.Call)
	return ok && e.Call != nil && earlier.Callee.Func == e.Call.Callee.Func && slices.Equal(earlier.Callee.Binding, e.Call.Callee.Binding) && e.Via.CanBeAvoided() &&
		call.Call.Signature().Results().Len() > 0 && !code.IsError(call.Type()) && len(code.Users(call)) == 0
}

// fills reports whether effect assigns a variable that one of the conditions needs to be unset.
func fills(effect *summary.Effect, conditions []cond.Fact) bool {
	return effect.Kind == summary.Write && slices.ContainsFunc(conditions, func(fact cond.Fact) bool {
		return fact.Unset() == effect.Path && slices.Contains(effect.When, fact)
	})
}

// FilledOnFirstUse returns the fields that must be unset for the event to happen, and that a function in its chain then sets.
func (g *Graph) FilledOnFirstUse(e Event) (fields []*access.Path) {
	first := e.Effect()
	first.When = e.Conditions()
	for link := first; link != nil && link.At != nil; link = link.Via {
		for _, fact := range link.When {
			if variable := fact.Unset(); variable != nil && variable.Step.Field != nil && len(g.Paths.Assignments(link.At.Parent(), variable)) > 0 {
				fields = append(fields, variable)
			}
		}
	}
	return fields
}
