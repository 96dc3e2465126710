package pairing

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// CannotBeHeld reports whether no caller of f can hold lock: f has just made
// it, or f is called from other packages, which have no way to take it.
func (x *Index) CannotBeHeld(f *effects.Func, lock *access.Path) bool {
	if lock.Root.Func == f.Body && lock.IsRoot() && x.graph.Paths.IsFresh(lock) {
		_, isVariable := lock.Root.Value.(*ssa.Alloc) // A call may return it locked.
		return isVariable && len(f.Body.AnonFuncs) == 0 && len(f.Calls) == len(f.Releases)
	}
	keepsIt := func(exit held.Exit) bool {
		return !slices.ContainsFunc(exit.Holds, func(h held.Hold) bool { return h.Path == lock && h.Status == held.Dropped })
	}
	own := lock.Step.Kind == access.Select && lock.Derefs == 0 || lock.Root.Kind == access.Global
	if !own || f.Acquires(lock.Class()) {
		return false
	}
	if isGoroutine(f) {
		return !slices.ContainsFunc(f.Callers, func(call *effects.Call) bool {
			return len(call.Caller.Callers) > 0 || call.Caller.Acquires(lock.Class())
		})
	}
	return isEntryPoint(f) && !isReachableOutside(f, lock) && !slices.ContainsFunc(f.Exits, keepsIt)
}

// IsEnteredFree reports whether f is called only by other packages, which have no way to hold lock.
func (x *Index) IsEnteredFree(f *effects.Func, lock *access.Path) bool {
	for p := lock; !p.IsRoot(); p = p.Parent {
		field := p.Step.Field
		if isPrivate := field != nil && !field.Embedded && !token.IsExported(field.Name); isPrivate {
			locksIt := slices.ContainsFunc(f.Releases, func(u held.Unlock) bool { return u.Match != held.Missing })
			return isEntryPoint(f) && !f.InTest && !locksIt && lock.Root.Kind == access.Param && len(x.kept) == 0 && !x.lends(lock)
		}
	}
	return false
}

// lends reports whether some function runs its caller's code under the lock, or hands the lock itself in or out.
func (x *Index) lends(lock *access.Path) bool {
	return slices.ContainsFunc(x.graph.Funcs, func(f *effects.Func) bool {
		passes := slices.ContainsFunc(f.Params, func(param *access.Path) bool { return access.IsMutex(param.Type()) })
		return passes || slices.ContainsFunc(f.Effects, func(effect *summary.Effect) bool {
			return effect.Kind == summary.Invoke && slices.ContainsFunc(effect.Holding, func(l summary.Lock) bool { return l.Path.Class() == lock.Class() })
		})
	})
}

// isEntryPoint reports whether only other packages call f, by its name. A literal may be handed out with a lock held.
func isEntryPoint(f *effects.Func) bool {
	return hasExportedName(f) && len(f.Callers) == 0
}

// hasExportedName is false for a literal, which is named after the function around it.
func hasExportedName(f *effects.Func) bool {
	return f.Body.Parent() == nil && token.IsExported(f.Body.Name())
}

func isGoroutine(f *effects.Func) bool {
	return len(f.Callers) > 0 && !slices.ContainsFunc(f.Callers, func(call *effects.Call) bool { return call.Timing == summary.Now })
}

// isReachableOutside reports whether a caller in another package could release the lock itself.
func isReachableOutside(f *effects.Func, lock *access.Path) bool {
	if !hasExportedName(f) {
		return false
	}
	if field := lock.Mutex().Step.Field; field != nil {
		return field.Embedded || token.IsExported(field.Name)
	}
	return lock.Root.Kind != access.Global || token.IsExported(access.ShortName(lock.Root.Name))
}
