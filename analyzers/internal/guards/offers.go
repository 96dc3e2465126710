package guards

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
)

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
	if !x.IsExported(c.f) || stdlib.IsHandler(c.f.Body.Signature) || hidden || callers.IsPhase(c.f) || len(c.calls) > 0 && callers.IsSetUp(c.f) || c.path.Root.Kind == access.Unknown || x.isSetter(c) {
		return false
	}
	if receiver != nil && access.TypeName(receiver.Type()) == guard.Class.OwnerType() && x.leavesLockingToCallers(guard) {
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
		owner := callers.ReceiverName(f)
		return owner != "" && owner == guard.Class.OwnerType() && f.Acquires(guard.Class)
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
