package callers

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// SetsUp reports whether the instruction of f runs only on the way from main, init
// or a constructor, before those start a goroutine.
func (c *Context) SetsUp(f *effects.Func, at ssa.Instruction) bool {
	if c.running == nil {
		c.findRunning()
	}
	return !c.running[f] && !slices.ContainsFunc(f.Calls, func(call *effects.Call) bool {
		return call.At != at && c.startsGoroutine(call) && code.Reaches(call.At, at)
	})
}

// findRunning marks the functions that can run once the set-up is over.
func (c *Context) findRunning() {
	c.running = map[*effects.Func]bool{}
	for f := range c.All() {
		comesFirst := IsConstructor(f) || f.Name == "main" || f.Name == "init"
		calledUnseen := c.IsExported(f) || len(c.Callers(f)) == 0
		c.running[f] = calledUnseen && !comesFirst || stdlib.IsHandler(f.Body.Signature)
	}
	c.spread(slices.Clip(c.Funcs), func(call *effects.Call, callee *effects.Func) bool {
		if c.running[callee] || call.Timing == summary.Now && (IsConstructor(callee) || c.SetsUp(call.Caller, call.At)) {
			return false
		}
		c.running[callee] = true
		return true
	})
}

// startsGoroutine reports whether call, or the function that it runs, does so.
func (c *Context) startsGoroutine(call *effects.Call) bool {
	starts := func(call *effects.Call) bool { return call.Timing != summary.Now }
	callee := c.Func(call.Callee.Func.Body)
	return starts(call) || callee != nil && slices.ContainsFunc(callee.Calls, starts)
}

// IsSequenced reports whether the instruction runs before its function starts a
// goroutine or a server, or after it has waited for one: in setting up or tearing down.
func (c *Context) IsSequenced(f *effects.Func, at ssa.Instruction) bool {
	spawns := func(call *effects.Call) bool { return call.Timing != summary.Now && code.Dominates(at, call.At) }
	serves := func(step held.Step) bool { return stdlib.StartsServing(step.Instr) && code.Dominates(at, step.Instr) }
	return f.FollowsJoin(at) ||
		c.Threads(f).Entry == nil && !f.InLoop(at, nil) && (slices.ContainsFunc(f.Calls, spawns) || slices.ContainsFunc(f.Steps, serves))
}

// StartsUp reports whether f has a name such as Start, and its goroutines are yet to run at the instruction.
func (c *Context) StartsUp(f *effects.Func, at ssa.Instruction) bool {
	return IsSetUp(f) && !c.Threads(f).Many && slices.ContainsFunc(f.Calls, func(call *effects.Call) bool {
		return c.startsGoroutine(call) && (call.At == at || code.LeadsTo(at, call.At))
	})
}

// GoesOnToStart reports whether f, by the instruction at or after it, starts a goroutine
// that runs other. In a loop it must wait for that goroutine before the next round.
func (c *Context) GoesOnToStart(f *effects.Func, at ssa.Instruction, other *effects.Func) bool {
	type reached struct {
		f       *effects.Func
		started bool
	}
	queue, seen := []reached{{other, false}}, map[reached]bool{}
	for ; len(queue) > 0 && len(seen) < maxClimb; queue = queue[1:] {
		for _, call := range c.Callers(queue[0].f) {
			next := reached{call.Caller, queue[0].started || call.Timing != summary.Now}
			outlastsRound := func(header *ssa.BasicBlock) bool {
				return slices.Contains(f.Loops(call.At, nil), header) && !f.IsJoined(call.At, header)
			}
			if next == (reached{f, true}) && (call.At == at || code.LeadsTo(at, call.At)) && !slices.ContainsFunc(f.Loops(at, nil), outlastsRound) {
				return true
			}
			if !seen[next] {
				queue, seen[next] = append(queue, next), true
			}
		}
	}
	return false
}

// RunsFromBirth reports whether f runs on a goroutine that a constructor starts.
func (c *Context) RunsFromBirth(f *effects.Func) bool {
	entry := c.Threads(f).Entry
	return entry != nil && slices.ContainsFunc(c.Callers(entry), func(start *effects.Call) bool { return start.Timing != summary.Now && IsConstructor(start.Caller) })
}
