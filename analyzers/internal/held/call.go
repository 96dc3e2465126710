package held

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// call returns the states after a call, which are none if it does not return.
func (w *walker) call(call ssa.CallInstruction, states []State) []State {
	common := call.Common()
	targets := w.summarised(w.calls.Targets(common))
	if w.mayExit(common, targets) {
		states = each(states, func(s State) State { return s.perhapsEndingIn(call.Block()) })
	}
	if len(targets) == 1 && w.unfinished[targets[0].Func] {
		for _, lock := range w.onlyReleasedIn(targets[0]) {
			states = each(states, func(s State) State { return s.doubting(lock, call) })
		}
	}
	switch {
	case stdlib.FailsTest(common):
		return each(states, func(s State) State { s.Doubtful = true; return s }) // A passing test never gets here.
	case w.isFatal(common) || len(targets) == 1 && len(targets[0].Func.Outcomes) == 0:
		w.result.MayExit = true
		if w.recording {
			w.result.DeadEnds = append(w.result.DeadEnds, call.Block())
		}
		return nil
	case stdlib.IsFurtherLockMethod(common) && (len(targets) == 0 || !targets[0].Func.Modelled && w.calls.IsLocker(common.Value)):
		return each(states, func(s State) State { return s.marking(summary.Lock{Path: w.paths.Of(common.Value)}, Unsure, call) })
	case len(targets) == 1 && (len(targets[0].Func.Outcomes) == 1 || !isAsserted(call)):
		return w.outcomes(call, targets[0], states)
	case len(targets) == 0 && !common.IsInvoke() && common.StaticCallee() == nil && code.Builtin(common) == "":
		return each(states, func(s State) State { s.freed = nil; return s }) // It may take any lock.
	case len(targets) == 0 && common.IsInvoke():
		return each(states, func(s State) State { return w.handOver(s, call) })
	}
	for _, lock := range w.changed(targets, func(summary.ChangeKind) bool { return true }) {
		states = each(states, func(s State) State { return s.doubting(lock, call) })
	}
	return states
}

// onlyReleasedIn returns the locks that the body of target unlocks and does not lock. It stands in for a summary that is not ready.
func (w *walker) onlyReleasedIn(target summary.Closure) []summary.Lock {
	var released, taken []summary.Lock
	for instr := range code.Instructions(target.Func.Body) {
		call, ok := instr.(*ssa.Call)
		if !ok || call.Call.IsInvoke() || len(call.Call.Args) != 1 {
			continue
		}
		mutex := summary.Lock{Path: w.paths.Of(call.Call.Args[0])}
		if code.CallsAny(call, "RLock", "RUnlock") {
			mutex.Mode = summary.Shared
		}
		if code.CallsAny(call, "Unlock", "RUnlock") {
			released = append(released, mutex.Bind(target.Binding, w.fn))
		} else if code.CallsAny(call, "Lock", "RLock") {
			taken = append(taken, mutex.Bind(target.Binding, w.fn))
		}
	}
	return without(released, func(lock summary.Lock) bool { return slices.Contains(taken, lock) })
}

// handOver doubts the locks whose very mutex is passed to an unknown method, which may be meant to release it.
func (w *walker) handOver(state State, call ssa.CallInstruction) State {
	for _, hold := range state.Holding() {
		if slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool {
			return hold.Path.HasPrefix(w.paths.Of(arg)) && access.IsMutex(w.paths.Unboxed(arg).Type())
		}) {
			state = state.doubting(hold.Lock, call)
		}
	}
	return state
}

// isAsserted reports whether the boolean result of call goes to another function, which may rule either value out.
func isAsserted(call ssa.CallInstruction) bool {
	result := call.Value()
	return result != nil && code.IsBasic(result.Type(), types.IsBoolean) && slices.ContainsFunc(code.Users(result), func(user ssa.Instruction) bool {
		_, boxed := user.(*ssa.MakeInterface)
		_, passed := user.(*ssa.Call)
		return boxed || passed
	})
}

// isFatal trusts the name of a logger's method, because whether it exits is
// usually decided by a hook that cannot be followed.
func (w *walker) isFatal(call *ssa.CallCommon) bool {
	var name string
	if call.IsInvoke() {
		name = call.Method.Name()
	} else if callee := call.StaticCallee(); callee != nil && w.calls.Func(code.Generic(callee)) == nil {
		name = callee.Name()
	} else if field := w.paths.Of(call.Value).Variable().Step.Field; field != nil {
		name = field.Name
	}
	return fatalName.MatchString(name)
}

var fatalName = regexp.MustCompile(`^([Ff]atal|Panic|(Die|Throw|Exit)(f|ln)?$)`)

// mayExit reports whether the call is an assertion, which ends the test or the process if it fails.
func (w *walker) mayExit(call *ssa.CallCommon, targets []summary.Closure) bool {
	if len(w.result.Releases) == 0 && !w.takes {
		return false
	}
	return len(targets) == 1 && targets[0].Func.MayExit || slices.ContainsFunc(call.Args, func(arg ssa.Value) bool {
		return strings.HasPrefix(access.TypeName(w.paths.Unboxed(arg).Type()), "testing.")
	})
}

// perhapsEndingIn excuses the releases that lead to block: they may be tidying up before an assertion that is sure to fail.
func (s State) perhapsEndingIn(block *ssa.BasicBlock) State {
	s.freed = slices.Clone(s.freed)
	for i, release := range s.freed {
		if release.At.Block().Dominates(block) {
			s.freed[i].Status = Unsure
		}
	}
	return s
}

func (w *walker) outcomes(call ssa.CallInstruction, target summary.Closure, states []State) (after []State) {
	callee := target.Func
	if len(callee.Outcomes) == 1 && !callee.ChangesLocks() && len(callee.Outcomes[0].Then)+len(callee.Assigns) == 0 {
		return states
	}
	binding := slices.Clip(target.Binding)
	for i := 0; i < len(callee.Results) && call.Value() != nil; i++ {
		binding = append(binding, access.Substitution{From: callee.Results[i].Root, To: w.paths.Result(call.Value(), i)})
	}
	for _, variable := range callee.Assigns {
		if variable.Root.Func != w.fn && variable.Inside(w.fn) == variable {
			w.assigns(variable)
		}
	}
	for _, state := range states {
		for _, outcome := range callee.Outcomes {
			if next, feasible := w.assumeAll(state, outcome.When, binding, len(states) > 1 || len(callee.Outcomes) > 1); feasible {
				after, _ = join(after, w.conclude(w.change(next, outcome.Changes, binding, call), callee, outcome, binding))
			}
		}
	}
	if len(after) > maxStates {
		return blurAll(after)
	}
	return after
}

func (w *walker) assumeAll(state State, facts []cond.Fact, binding access.Binding, contested bool) (State, bool) {
	feasible := true
	for i := 0; i < len(facts) && feasible; i++ {
		state, feasible = w.assume(state, w.logic.Bind(facts[i], binding), contested)
	}
	return state, feasible
}

func (w *walker) conclude(state State, callee *summary.Func, outcome summary.Outcome, binding access.Binding) State {
	for _, variable := range callee.Assigns {
		state.Facts = state.Facts.Expire(variable)
	}
	for _, fact := range outcome.Then {
		state.Facts = state.Facts.With(w.logic.Bind(fact, binding), cond.Assigned)
	}
	return state
}

func (w *walker) change(state State, changes []summary.Change, binding access.Binding, at ssa.Instruction) State {
	before, recorded := state.Holds, len(w.result.Releases)
	for _, change := range changes {
		switch lock := change.Bind(binding, w.fn); change.Kind {
		case summary.Release:
			state = w.release(state, lock, at)
		case summary.Take:
			state = w.take(state, lock, at)
		case summary.MayTake, summary.MayRelease:
			state = state.doubting(lock, at)
		}
	}
	if sameHolds(before, state.Holds) {
		state.Holds = before // Cond.Wait is not where the lock was taken.
		for i := recorded; i < len(w.result.Releases); i++ {
			w.result.Releases[i].Brief = true
		}
	}
	return state
}
