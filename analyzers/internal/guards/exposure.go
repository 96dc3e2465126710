package guards

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/source"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// An Exposure is a chain of calls that reaches a use with its guard free all the way.
type Exposure struct {
	Use
	// Calls leads from the use's function up to Entry.
	Calls []*effects.Call
	// Entry is a goroutine, a handler or an exported function.
	Entry *effects.Func
	// Shared is the use's path as Entry knows it.
	Shared *access.Path
}

const (
	// maxClimb bounds the callers that one use may visit.
	maxClimb = 64
	// Along more calls than maxChain, something out of view usually orders a use.
	maxChain = 2
)

type climb struct {
	f      *effects.Func
	at     ssa.Instruction
	path   *access.Path
	states []held.State
	open   []cond.Fact
	calls  []*effects.Call
}

// expose looks for a way to reach use without any lock that could stand in for its guard.
func (x *Index) expose(use Use, datum *Datum, guard Guard) (Exposure, bool) {
	defer source.Blame(use.Func.Body)
	excuses := x.excuses(datum, guard)
	isMap := use.Path.Step.Kind == access.Entries
	changesMap, readsMap := isMap && use.Write, isMap && !use.Write
	queue := []climb{{f: use.Func, at: use.At, path: use.Path, states: use.States}}
	seen := map[*effects.Func]bool{use.Func: true}
	for ; len(queue) > 0 && len(seen) < maxClimb; queue = queue[1:] {
		c := queue[0]
		if slices.ContainsFunc(x.Held(c.f, c.states), excuses) || expectsLock(c.f, guard.Class) || x.isOrdered(c) || readsMap && x.Replaces(c.f, c.path) || changesMap && x.swapsOut(c) {
			continue
		}
		if x.isStarted(c.f, guard) || (len(c.calls) < maxChain || changesMap) && x.isOffered(c, guard) {
			return Exposure{use, c.calls, c.f, c.path}, true
		}
		if x.IsExported(c.f) && callers.IsTearDown(c.f) {
			continue
		}
		when := effects.Conditions(c.f, c.states, c.open)
		for _, call := range x.Callers(c.f) {
			states, open, possible := x.Feasible(call, when)
			path := call.Callee.Binding.Apply(c.path).Inside(call.Caller.Body)
			if possible && !seen[call.Caller] && (len(c.calls) < maxChain || deletes(use)) && !x.isAcknowledged(call.At) && !isWithdrawn(path) && !x.Targets.IsGuess(call.At) {
				seen[call.Caller] = true
				queue = append(queue, climb{call.Caller, call.At, path, states, open, append(slices.Clip(c.calls), call)})
			}
		}
	}
	return Exposure{}, false
}

// swapsOut reports whether the function of the use itself changes a pointer on the way to it, as in swapping two buffers.
func (x *Index) swapsOut(c climb) bool {
	return len(c.calls) == 0 && c.path.Root.Kind == access.Param && x.Redirects(c.f, c.path.Variable())
}

// deletes reports whether use removes an entry from a map, which code that sets an object up does not do.
func deletes(use Use) bool {
	call, ok := use.At.(*ssa.Call)
	return ok && code.Builtin(&call.Call) == "delete"
}

// isOrdered reports whether something other than a lock may keep the use apart from the others.
func (x *Index) isOrdered(c climb) bool {
	if callers.IsConstructor(c.f) || isTestHelper(c.f) || isKnowinglyRacy(c.f) || len(c.calls) > 0 && x.IsModal(c.f, c.at) {
		return true
	}
	return x.Makes(c.f, c.path) || x.IsSequenced(c.f, c.at) || x.FollowsSignal(c.f, c.at, c.path.Owner()) || x.TakesTurns(c.f, c.at)
}

// isStarted reports whether f is a handler or the first function of a goroutine.
func (x *Index) isStarted(f *effects.Func, guard Guard) bool {
	return stdlib.IsHandler(f.Body.Signature) && !x.wrapping[guard.Class] || slices.ContainsFunc(x.Callers(f), func(call *effects.Call) bool { return runsFree(call, guard) })
}

// isOffered reports whether other packages may call the function at any time, without the guard.
func (x *Index) isOffered(c climb, guard Guard) bool {
	if field := guard.Class.Mutex().Step.Field; (field == nil || !field.Embedded) && token.IsExported(variableName(guard.Class)) || x.IsCalledHolding(c.f, guard.Class) {
		return false // Other packages are meant to take the lock, or this one shows that callers do.
	}
	// A method that only an interface reaches may be called under the lock.
	receiver := c.f.Body.Signature.Recv()
	hidden := false
	if receiver != nil {
		name := access.TypeName(receiver.Type())
		hidden = !token.IsExported(access.ShortName(name)) || x.views[view{name, guard.Class}]
	}
	if receiver != nil && access.TypeName(receiver.Type()) == guard.Class.OwnerType() && x.leavesLockingToCallers(guard) {
		return false
	}
	if !x.IsExported(c.f) || stdlib.IsHandler(c.f.Body.Signature) || hidden || callers.IsPhase(c.f) || len(c.calls) > 0 && callers.IsSetUp(c.f) || c.path.Root.Kind == access.Unknown || x.isSetter(c) {
		return false
	}
	return !slices.ContainsFunc(x.Callers(c.f), func(call *effects.Call) bool {
		// The package's own use shows the function to be one for setting up.
		return x.IsSequenced(call.Caller, call.At) || x.Makes(call.Caller, call.Callee.Binding.Apply(c.path))
	})
}

// leavesLockingToCallers reports whether the guard's owner has no method that locks for
// this variable or, if other packages can lock it, no more such methods than other functions that do.
func (x *Index) leavesLockingToCallers(guard Guard) bool {
	own := slices.DeleteFunc(slices.Clone(guard.Locked), func(use Use) bool { return !locksOwn(use.Func, guard) })
	return len(own) == 0 || x.offered[guard.Class] && 2*Functions(own) <= Functions(guard.Locked)
}

// locksOwn reports whether f is a method of the guard's owner that takes the guard, or a step of one.
func locksOwn(f *effects.Func, guard Guard) bool {
	takes := func(f *effects.Func) bool {
		receiver := code.Outermost(f.Body).Signature.Recv()
		return receiver != nil && access.TypeName(receiver.Type()) == guard.Class.OwnerType() && f.Acquires(guard.Class)
	}
	return takes(f) || slices.ContainsFunc(f.Callers, func(call *effects.Call) bool { return takes(call.Caller) })
}

// isSetter reports whether the function only passes by the use, and assigns to the same object, or
// gives its argument to the object's parts, with no lock. It was not written to run beside anything.
func (x *Index) isSetter(c climb) bool {
	return slices.ContainsFunc(c.f.Steps, func(step held.Step) bool {
		store, ok := step.Instr.(*ssa.Store)
		if !ok || len(x.Held(c.f, step.States)) > 0 {
			return false
		}
		variable := x.Paths.Of(store.Addr)
		_, isGiven := store.Val.(*ssa.Parameter)
		handsDown := isGiven && len(c.f.Releases) == 0 && variable.Root == c.path.Root && variable.Derefs > 0 && variable.Step.Field != nil
		return handsDown && step.Instr != c.at || len(c.calls) > 0 && variable.Owner() == c.path.Owner()
	})
}

// IsCalledHolding reports whether some caller of f holds a lock of that class.
func (x *Index) IsCalledHolding(f *effects.Func, class *access.Path) bool {
	return slices.ContainsFunc(x.Callers(f), func(call *effects.Call) bool { return callers.HasClass(x.Held(call.Caller, call.States), class) })
}

// IsLockedAgain reports whether every caller of getter is in view, and takes the guard itself.
func (x *Index) IsLockedAgain(getter *effects.Func, guard Guard) bool {
	return x.IsAlwaysCalled(getter, func(call *effects.Call) bool { return call.Caller.Unlocks(guard.Class) })
}

// runsFree reports whether call starts a goroutine that is more than a step of its
// starter: one that is not waited for, or that has company in the guard.
func runsFree(call *effects.Call, guard Guard) bool {
	starter := call.Caller
	if call.Timing != summary.Later || !starter.IsJoined(call.At, nil) {
		return call.Timing != summary.Now
	}
	return !callers.IsConstructor(starter) && slices.ContainsFunc(starter.Calls, func(other *effects.Call) bool { return other.Callee.Func.Acquires(guard.Class) })
}

// isWithdrawn reports whether path lies in an object that an atomic swap has taken out of use.
func isWithdrawn(path *access.Path) bool {
	call, ok := path.Root.Value.(*ssa.Call)
	return ok && code.CallsAny(call, "Swap")
}

// isTestHelper reports whether f is given a test to run in, or an object that has one.
func isTestHelper(f *effects.Func) bool {
	if len(f.Params) == 0 {
		return false
	}
	isTest := func(t types.Type) bool { return strings.HasPrefix(access.TypeName(t), "testing.") }
	structure, ok := code.Deref(f.Params[0].Type()).Underlying().(*types.Struct)
	return isTest(f.Params[0].Type()) || ok && slices.ContainsFunc(slices.Collect(structure.Fields()), func(field *types.Var) bool { return isTest(field.Type()) })
}

// Replaces reports whether f, or something it calls, assigns to the variable
// that path is in. A map that was swapped out is no longer shared.
func (x *Index) Replaces(f *effects.Func, path *access.Path) bool {
	for ; f != nil; f = x.Func(f.Body.Parent()) {
		if x.Redirects(f, path) || x.Assigns(f, path.Variable()) || path.IsElement() && x.Assigns(f, path.Variable().Deref().Entries()) {
			return true
		}
	}
	return false
}

// excuses returns the test for locks that can stand in for the guard: one that
// every write holds too, and one that may be the guard under another name.
func (x *Index) excuses(datum *Datum, guard Guard) func(summary.Lock) bool {
	return func(lock summary.Lock) bool {
		unnamed := lock.Path.Owner() == nil && lock.Path.Root.Kind != access.Global
		indirect := guard.Class.Step.Kind == access.Deref || lock.Path.Step.Kind == access.Deref
		return lock.Path == guard.Class || unnamed || indirect || !slices.ContainsFunc(datum.Uses, func(use Use) bool {
			return use.Write && !callers.HasClass(x.Held(use.Func, use.States), lock.Path)
		})
	}
}
