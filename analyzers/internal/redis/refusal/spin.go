package refusal

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/symbolic"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// spins reports whether a refusal leads back to acquire, and never by way of a
// wait. A wait on only some of those paths is taken for a backoff policy.
func spins(acquire *summary.Site) bool {
	const waited = 1
	loop := code.Loop(acquire.Instr)
	looping := loop != nil && !acquire.KeyVariesIn(loop) && !movesOnWhenGranted(acquire)
	recursion := recursiveCall(acquire)
	if !looping && recursion == nil || acquire.MayWait(acquire.Instr) {
		return false
	}
	var hot, paced bool
	outcome := acquire.Walk(acquire.IfTaken, trace.Scenario{Observe: func(instr ssa.Instruction, path *trace.Path) bool {
		if looping && instr == acquire.Instr || instr == recursion {
			paced = paced || path.Marks == waited
			hot = hot || !path.Doubtful
			return false
		}
		if acquire.MayWait(instr) {
			path.Marks = waited
		}
		return recursion != nil || instr.Parent() != acquire.Instr.Parent() || loop[instr.Block()]
	}})
	return hot && !paced && !outcome.Truncated
}

// movesOnWhenGranted reports whether the loop is over items or nodes, and so
// goes round whatever the reply, and not until it gets the lock.
func movesOnWhenGranted(acquire *summary.Site) (again bool) {
	if acquire.Has(summary.Lock) && len(acquire.Siblings(summary.Is(command.Delete))) > 0 && isEndless(acquire.Instr) {
		return false
	}
	loop := code.Loop(acquire.Instr)
	acquire.Walk(acquire.IfVacant, trace.Scenario{Smooth: true, Observe: func(instr ssa.Instruction, _ *trace.Path) bool {
		again = again || instr == acquire.Instr
		return !again && (instr.Parent() != acquire.Instr.Parent() || loop[instr.Block()])
	}})
	return again
}

// isEndless reports whether instr is in a for loop with no condition.
func isEndless(instr ssa.Instruction) bool {
	for block := range code.Loop(instr) {
		if strings.HasSuffix(block.Comment, ".loop") {
			return false
		}
	}
	return true
}

// recursiveCall returns the call by which the function of acquire starts over with the same key.
func recursiveCall(acquire *summary.Site) ssa.Instruction {
	fn, terms := acquire.Instr.Parent(), acquire.In.Package().Terms
	for instr := range code.Instructions(fn) {
		call, ok := instr.(*ssa.Call)
		if !ok || call.Call.StaticCallee() != fn || fn.Parent() != nil {
			continue
		}
		again := terms.Binding(symbolic.Owner(code.Object(fn)), nil, call, call.Call.Args)(acquire.Key)
		computed := func(part *term.Term) bool { return part.Kind == term.Opaque || part.Kind == term.Call }
		if term.Same(again, acquire.Key) && !acquire.Key.Contains(computed) {
			return call
		}
	}
	return nil
}
