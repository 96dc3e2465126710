package guards

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// isSettled reports whether exposure uses what no one else can be changing: its own
// function makes every write, or it comes after a flag or a state has ended them.
func (x *Index) isSettled(exposure Exposure, guard Guard) bool {
	f := exposure.Func
	if exposure.Write && !deletes(exposure.Use) || stdlib.IsHandler(f.Body.Signature) {
		return false
	}
	isOnlyWriter := !slices.ContainsFunc(writes(guard.Locked), func(write Use) bool { return write.Func != f })
	if !exposure.Write && (!x.IsExported(f) && isOnlyWriter || x.drivesWrites(f, writes(guard.Locked))) && !isFirstCheck(exposure.Use, guard) {
		return true
	}
	raisesFlag := func(store *ssa.Store) bool {
		flag := x.Raised(store)
		return !exposure.Write && store.Parent() == f.Body && flag != nil && flag.Owner() == exposure.Path.Owner()
	}
	seals := func(store *ssa.Store) bool {
		return raisesFlag(store) || x.holdsOffWrites(x.Paths.Of(store.Addr), exposure, guard)
	}
	return slices.ContainsFunc(x.lockedStoresBefore(f, exposure.At, guard), seals) || slices.ContainsFunc(exposure.Calls, func(call *effects.Call) bool {
		return slices.ContainsFunc(x.lockedStoresBefore(call.Caller, call.At, guard), seals)
	})
}

// drivesWrites reports whether f, which runs on one goroutine, has some of the writes made, and no other goroutine in view makes any.
func (x *Index) drivesWrites(f *effects.Func, writes []Use) bool {
	isElsewhere := func(write Use) bool {
		threads := x.Threads(write.Func)
		return threads.Many || threads.Entry != nil && threads.Entry != x.Threads(f).Entry
	}
	return x.hasOneCaller(f) && !slices.ContainsFunc(writes, isElsewhere) && slices.ContainsFunc(writes, func(write Use) bool {
		return write.Func != f && x.LeadsTo(f, write.Func, summary.Now)
	})
}

// lockedStoresBefore returns the assignments that f, or a function that it calls directly, makes under guard on the way to at.
func (x *Index) lockedStoresBefore(f *effects.Func, at ssa.Instruction, guard Guard) (stores []*ssa.Store) {
	collect := func(in *effects.Func, step held.Step) {
		if store, ok := step.Instr.(*ssa.Store); ok && callers.HasClass(x.Held(in, step.States), guard.Class) {
			stores = append(stores, store)
		}
	}
	for _, step := range f.Steps {
		if code.Dominates(step.Instr, at) {
			collect(f, step)
		}
	}
	for _, call := range f.Calls {
		if callee := x.Func(call.Callee.Func.Body); callee != nil && call.Timing == summary.Now && code.Dominates(call.At, at) {
			for _, step := range callee.Steps {
				collect(callee, step)
			}
		}
	}
	return stores
}

// holdsOffWrites reports whether each write under guard is made only after a test of state, a sibling of the variable.
func (x *Index) holdsOffWrites(state *access.Path, exposure Exposure, guard Guard) bool {
	isState := func(v ssa.Value) bool {
		return code.Loaded(v) != nil && x.Paths.Of(code.Loaded(v)).Class() == state.Class()
	}
	isOther := state.Class() != exposure.Path.Variable().Class() && state.OwnerType() == exposure.Path.OwnerType()
	return isOther && !slices.ContainsFunc(writes(guard.Locked), func(write Use) bool {
		for branch := range code.Guards(write.At) {
			if code.DependsOn(branch.Cond, isState) {
				return false
			}
		}
		return true
	})
}
