package callers

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// FollowsSignal reports whether the instruction of f comes after object has said that it
// is ready: by a receive from its channel, through an atomic flag, or by its WaitGroup.
func (c *Context) FollowsSignal(f *effects.Func, at ssa.Instruction, object *access.Path) bool {
	precedes := func(wait ssa.Instruction, signal *access.Path) bool {
		return signal.Owner() == object && code.Dominates(wait, at)
	}
	for join := range c.Events(f, func(effect *summary.Effect) bool { return effect.Kind == summary.Join }, effects.Always) {
		if _, waitsNow := join.At.(*ssa.Call); waitsNow && precedes(join.At, join.Path) {
			return true
		}
	}
	return slices.ContainsFunc(f.Steps, func(step held.Step) bool {
		if receive, ok := step.Instr.(*ssa.UnOp); ok && receive.Op == token.ARROW {
			return effects.IsSignal(receive.X) && precedes(receive, c.Paths.Of(receive.X))
		}
		return stdlib.IsAtomicLoad(step.Instr) && precedes(step.Instr, c.Paths.Of(step.Instr.(*ssa.Call).Call.Args[0]))
	})
}

// TakesTurns reports whether f comes to the instruction through something that may exclude others as a
// mutex does: a Lock method that holds no mutex, or a token that it sends and later takes back.
func (c *Context) TakesTurns(f *effects.Func, at ssa.Instruction) bool {
	if calls := c.Callers(f); f.Body.Parent() != nil && len(calls) == 1 && calls[0].Timing == summary.Now && calls[0].Caller.Body == f.Body.Parent() && c.TakesTurns(calls[0].Caller, calls[0].At) {
		return true
	}
	return slices.ContainsFunc(f.Steps, func(step held.Step) bool {
		switch instr := step.Instr.(type) {
		case *ssa.Call:
			changesLocks := func(target summary.Closure) bool { return target.Func.ChangesLocks() }
			return code.CallsAny(instr, "Lock", "TryLock", "Acquire", "TryAcquire") && code.Dominates(instr, at) && !slices.ContainsFunc(c.Targets.Targets(&instr.Call), changesLocks)
		case *ssa.Send:
			return code.Dominates(instr, at) && c.hasOneSlot(c.Paths.Of(instr.Chan)) && c.receivesFrom(f, c.Paths.Of(instr.Chan).Class())
		}
		return false
	})
}

// hasOneSlot reports whether channel is made with room for one token. With more it admits several at once.
func (c *Context) hasOneSlot(channel *access.Path) bool {
	makes := []ssa.Value{channel.Root.Value}
	for _, store := range c.Paths.ToField(channel.Variable().Step.Field) {
		makes = append(makes, store.Val)
	}
	return slices.ContainsFunc(makes, func(value ssa.Value) bool {
		made, ok := value.(*ssa.MakeChan)
		return ok && c.Paths.Of(made.Size).Root.Name == "1"
	})
}

// receivesFrom reports whether f, or a function that it calls directly, receives from a channel of that class.
func (c *Context) receivesFrom(f *effects.Func, class *access.Path) bool {
	isOfClass := func(channel ssa.Value) bool { return c.Paths.Of(channel).Class() == class }
	receives := func(step held.Step) bool {
		if sel, ok := step.Instr.(*ssa.Select); ok {
			return slices.ContainsFunc(sel.States, func(arm *ssa.SelectState) bool { return arm.Send == nil && isOfClass(arm.Chan) })
		}
		receive, ok := step.Instr.(*ssa.UnOp)
		return ok && receive.Op == token.ARROW && isOfClass(receive.X)
	}
	return slices.ContainsFunc(f.Steps, receives) || slices.ContainsFunc(f.Calls, func(call *effects.Call) bool {
		callee := c.Func(call.Callee.Func.Body)
		return call.Timing == summary.Now && callee != nil && slices.ContainsFunc(callee.Steps, receives)
	})
}

// Awaits reports whether f listens to a channel that the goroutine which starts in entry closes.
func (c *Context) Awaits(f, entry *effects.Func) bool {
	return slices.ContainsFunc(entry.Steps, func(step held.Step) bool {
		channel := c.closed(step.Instr)
		return channel != nil && c.receivesFrom(f, channel.Class())
	})
}

// GoesOnToSignal reports whether f has yet to close a channel at the instruction, in an object that leads to path. It can do that only once, and others can wait for it.
func (c *Context) GoesOnToSignal(f *effects.Func, at ssa.Instruction, path *access.Path) bool {
	return slices.ContainsFunc(f.Steps, func(step held.Step) bool {
		channel := c.closed(step.Instr)
		return channel != nil && channel.Owner() != nil && path.HasPrefix(channel.Owner()) && !channel.IsElement() && !code.Reaches(step.Instr, at)
	})
}

// closed returns the channel that instr closes, or nil.
func (c *Context) closed(instr ssa.Instruction) *access.Path {
	if call, ok := instr.(ssa.CallInstruction); ok && code.Builtin(call.Common()) == "close" {
		return c.Paths.Of(call.Common().Args[0])
	}
	return nil
}

// Raised returns the variable that instr sets to true, or nil. That is how one goroutine tells another which phase it is in.
func (c *Context) Raised(instr ssa.Instruction) *access.Path {
	if store, ok := instr.(*ssa.Store); ok && c.Paths.Of(store.Val) == c.Paths.True() {
		return c.Paths.Of(store.Addr)
	}
	return nil
}

// IsClaimed reports whether write is to something that one goroutine has to itself for now: by taking turns, or as a slot that an atomic counter dealt it.
func (c *Context) IsClaimed(write effects.Event) bool {
	isAtomic := func(v ssa.Value) bool {
		call, ok := v.(*ssa.Call)
		return ok && stdlib.IsAtomic(call) && !stdlib.IsAtomicLoad(call)
	}
	return write.Path.DependsOn(func(index ssa.Value) bool { return code.DependsOn(index, isAtomic) }) ||
		write.Effect().Through(func(at ssa.Instruction) bool { return c.TakesTurns(c.Func(at.Parent()), at) }) != nil
}
