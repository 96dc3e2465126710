package callers

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// Makes reports whether path is part of an object that f itself makes.
func (c *Context) Makes(f *effects.Func, path *access.Path) bool {
	return path.Root.Func == f.Body && c.Paths.IsFresh(path.Root.Path)
}

// IsUnshared reports whether lock lies in an object that f, or every caller of f, is still making.
func (c *Context) IsUnshared(f *effects.Func, lock *access.Path) bool {
	if lock.Root.Kind == access.Param && !c.IsExported(f) {
		return lock.Owner() != nil && c.isAlwaysNew(f, lock.Root.Path)
	}
	return lock.Owner() != nil && lock.Root.Func == f.Body && c.Paths.IsFresh(lock)
}

// OnlyConstructs reports whether the package calls the method f only on objects that it is still making.
func (c *Context) OnlyConstructs(f *effects.Func) bool {
	return f.Body.Signature.Recv() != nil && c.isAlwaysNew(f, f.Params[0])
}

// isAlwaysNew reports whether each caller gives param an object of its own making, before it starts any goroutine.
func (c *Context) isAlwaysNew(f *effects.Func, param *access.Path) bool {
	calls := c.Callers(f)
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(call *effects.Call) bool {
		starts := func(other *effects.Call) bool { return other.Timing != summary.Now && code.Reaches(other.At, call.At) }
		object := call.Callee.Binding.Apply(param)
		isNew := (c.isPrivate(object) || IsConstructor(call.Caller)) && c.Makes(call.Caller, object)
		return call.Timing != summary.Now || !isNew || slices.ContainsFunc(call.Caller.Calls, starts)
	})
}

// isPrivate reports whether object is allocated on the spot, or by a constructor that has no means to share it: no goroutine and no lock.
func (c *Context) isPrivate(object *access.Path) bool {
	switch made := object.Root.Value.(type) {
	case *ssa.Alloc:
		return c.Paths.IsFresh(object)
	case *ssa.Call:
		maker := c.Func(made.Call.StaticCallee())
		return c.Paths.IsFresh(object) && maker != nil && IsConstructor(maker) && !slices.ContainsFunc(maker.Calls, c.startsGoroutine) &&
			!slices.ContainsFunc(maker.Effects, func(effect *summary.Effect) bool {
				return effect.Kind == summary.Acquire || effect.Kind == summary.Send
			})
	}
	return false
}

// HeldWhenShared is Held for a method whose receiver is shared. What its constructor holds does not count.
func (c *Context) HeldWhenShared(f *effects.Func, states []held.State) []summary.Lock {
	calls := slices.DeleteFunc(slices.Clone(c.Callers(f)), func(call *effects.Call) bool { return c.isOnNewborn(f, call) })
	if len(calls) == 0 || len(calls) == len(c.Callers(f)) {
		return c.Held(f, states)
	}
	onEntry := c.Held(calls[0].Caller, calls[0].States)
	for _, call := range calls[1:] {
		onEntry = meet(onEntry, c.Held(call.Caller, call.States))
	}
	return heldIn(states, onEntry)
}

// IsFallback reports whether event comes only with filling in a field that is filled from the start.
func (c *Context) IsFallback(event effects.Event) bool {
	return slices.ContainsFunc(c.FilledOnFirstUse(event), c.isFilledFromBirth)
}

// isFilledFromBirth reports whether a constructor fills variable, by itself or by its first use, and nothing clears it.
func (c *Context) isFilledFromBirth(variable *access.Path) bool {
	stores := c.Paths.ToField(variable.Step.Field)
	clears := func(store *ssa.Store) bool {
		return c.Logic.Equal(variable.Deref(), c.Paths.Of(store.Val)).Unset() != nil && !c.Paths.IsFresh(c.Paths.Of(store.Addr))
	}
	return !slices.ContainsFunc(stores, clears) && slices.ContainsFunc(stores, func(store *ssa.Store) bool {
		if c.Paths.IsFresh(c.Paths.Of(store.Addr)) {
			return c.Paths.IsFresh(c.Paths.Of(store.Val))
		}
		f := c.Func(store.Parent())
		return f != nil && slices.ContainsFunc(c.Callers(f), func(call *effects.Call) bool { return c.isOnNewborn(f, call) })
	})
}

// isOnNewborn reports whether call is a constructor's call of the method f on what it is making.
func (c *Context) isOnNewborn(f *effects.Func, call *effects.Call) bool {
	return f.Body.Signature.Recv() != nil && IsConstructor(call.Caller) && call.Timing == summary.Now && c.Makes(call.Caller, call.Callee.Binding.Apply(f.Params[0]))
}
