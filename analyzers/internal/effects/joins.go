package effects

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// joins returns the steps at which f waits for a WaitGroup or a channel. Any
// of them is taken to wait for the goroutines that f has started.
func (f *Func) joins() []held.Step {
	if f.joining != nil {
		return f.joining
	}
	joins := []held.Step{}
	for _, step := range f.Steps {
		receive, _ := step.Instr.(*ssa.UnOp)
		sel, _ := step.Instr.(*ssa.Select)
		if receive != nil && receive.Op == token.ARROW || sel != nil && sel.Blocking || f.takesEverySlot(step.Instr) {
			joins = append(joins, step)
		}
	}
	waits := func(e *summary.Effect) bool { return e.Kind == summary.Join || e.Kind == summary.Receive }
	for _, call := range f.Calls {
		if call.Timing == summary.Now && slices.ContainsFunc(call.Callee.Func.Effects, waits) {
			joins = append(joins, held.Step{Instr: call.At, States: call.States})
		}
	}
	if f.complete {
		f.joining = joins
	}
	return joins
}

// takesEverySlot reports whether instr sends a token in a loop that starts nothing. That fills a semaphore, and so waits for all who hold a slot.
func (f *Func) takesEverySlot(instr ssa.Instruction) bool {
	send, ok := instr.(*ssa.Send)
	if !ok {
		return false
	}
	if _, isToken := send.X.(*ssa.Const); !isToken {
		return false
	}
	loop := code.Loop(send)
	return loop != nil && !slices.ContainsFunc(f.Calls, func(call *Call) bool { return call.Timing != summary.Now && loop[call.At.Block()] })
}

func isDeferred(instr ssa.Instruction) bool {
	_, deferred := instr.(*ssa.Defer)
	return deferred
}

// IsJoined reports whether f may wait for the goroutine that it starts at
// spawn: before it returns or, given a loop's header, within the same iteration.
func (f *Func) IsJoined(spawn ssa.Instruction, header *ssa.BasicBlock) bool {
	if header == nil {
		return f.StatesAtJoin(spawn) != nil
	}
	return slices.ContainsFunc(f.joins(), func(join held.Step) bool {
		return !isDeferred(join.Instr) && slices.Contains(f.loopsAround(join.Instr.Block()), header) && !code.Dominates(join.Instr, spawn)
	})
}

// StatesAtJoin returns the states in which f waits for what it starts at spawn, or nil.
func (f *Func) StatesAtJoin(spawn ssa.Instruction) []held.State {
	for _, join := range f.joins() {
		if isDeferred(join.Instr) || !code.Dominates(join.Instr, spawn) {
			return join.States
		}
	}
	return nil
}

// JoinsBetween reports whether f may wait for other goroutines after first and before second.
func (f *Func) JoinsBetween(first, second ssa.Instruction) bool {
	return slices.ContainsFunc(f.joins(), func(join held.Step) bool {
		return !isDeferred(join.Instr) && join.Instr != second && code.Reaches(first, join.Instr) && code.Reaches(join.Instr, second) && !code.Dominates(second, join.Instr)
	})
}

// FollowsJoin reports whether f has waited for other goroutines on every way to instr.
func (f *Func) FollowsJoin(instr ssa.Instruction) bool {
	return slices.ContainsFunc(f.joins(), func(join held.Step) bool {
		return !isDeferred(join.Instr) && code.Dominates(join.Instr, instr) && !f.InLoop(join.Instr, nil)
	})
}

// FollowsWait reports whether f has waited for a WaitGroup on every way to instr.
func (f *Func) FollowsWait(instr ssa.Instruction) bool {
	return slices.ContainsFunc(f.Calls, func(call *Call) bool {
		return call.Timing == summary.Now && !isDeferred(call.At) && call.At != instr && code.Dominates(call.At, instr) &&
			slices.ContainsFunc(call.Callee.Func.Effects, func(e *summary.Effect) bool { return e.Kind == summary.Join })
	})
}
