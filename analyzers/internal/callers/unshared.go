package callers

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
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
		_, allocates := object.Root.Value.(*ssa.Alloc) // Outside a constructor, a callee may have shared what it returns.
		isNew := (allocates && c.Paths.IsFresh(object) || IsConstructor(call.Caller)) && c.Makes(call.Caller, object)
		return call.Timing != summary.Now || !isNew || slices.ContainsFunc(call.Caller.Calls, starts)
	})
}
