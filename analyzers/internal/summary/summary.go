// Package summary says what a function does, in terms its callers can use.
// Summaries come from bodies, from other packages' facts, or from the table of
// the standard library, and look the same in each case.
package summary

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/cond"
)

// Mode is the side of a lock that is taken.
type Mode uint8

// The modes of a lock.
const (
	Exclusive Mode = iota
	Shared
)

// A Lock is a mutex in one mode.
type Lock struct {
	Path *access.Path
	Mode Mode
}

// Bind translates l into the terms of the calling function fn.
func (l Lock) Bind(binding access.Binding, fn *ssa.Function) Lock {
	path := binding.Apply(l.Path)
	if path.Step.Kind == access.Reader {
		return Lock{path.Parent.Inside(fn), Shared}
	}
	return Lock{path.Inside(fn), l.Mode}
}

// A Func is the summary of one function.
type Func struct {
	Name string
	// Body is nil for a function of another package.
	Body *ssa.Function
	// Modelled marks a summary from the table of the standard library.
	Modelled bool
	// WrapsLock marks Lock, RUnlock or the like on a type that exists to be a mutex.
	WrapsLock bool

	Params  []*access.Path // the receiver first
	Results []Result
	// Outcomes are the ways to return. A function with none never returns.
	Outcomes []Outcome
	// MayExit is set if the function itself has a path that panics or exits.
	MayExit bool
	// Assigns lists the captured variables that a function literal may change.
	Assigns []*access.Path
	Effects []*Effect
}

// IsPrimitive reports whether a call of f is the operation itself, and not a step towards one.
func (f *Func) IsPrimitive() bool { return f.Modelled || f.WrapsLock }

// Returns is the Outcomes of a function that returns with its locks as it found them.
func Returns() []Outcome { return []Outcome{{}} }

// ChangesLocks reports whether a call can leave any lock other than it was.
func (f *Func) ChangesLocks() bool {
	return len(f.Outcomes) > 1 || len(f.Outcomes) == 1 && len(f.Outcomes[0].Changes) > 0
}

// Acquires reports whether f, or anything it calls, may take a lock of that class.
func (f *Func) Acquires(class *access.Path) bool {
	return slices.ContainsFunc(f.Effects, func(effect *Effect) bool { return effect.Kind == Acquire && effect.Path.Class() == class })
}

// A Result describes one result of a function.
type Result struct {
	// Root stands for the result in the summary's paths.
	Root *access.Path
	access.Returned
	// Closure is the function that the result is whenever it is not nil.
	Closure *Closure
}

// An Outcome is one way for a function to return.
type Outcome struct {
	When    []cond.Fact // holds on entry
	Changes []Change    // in order
	Then    []cond.Fact // holds afterwards, of results and captured variables
}

// ChangeKind says what an outcome does to a lock.
type ChangeKind uint8

// The kinds of change.
const (
	Release ChangeKind = iota
	Take
	MayTake    // the lock may be held afterwards
	MayRelease // the lock may be released, now or later
)

// A Change is the net effect of a call on one lock.
type Change struct {
	Kind ChangeKind
	Lock
}

// A Closure is a function value: a function with some of its paths bound.
type Closure struct {
	Func    *Func
	Binding access.Binding
	// Bound is 1 if Binding supplies the receiver.
	Bound int
}

// Call binds the remaining parameters to args.
func (c Closure) Call(args []*access.Path) Closure {
	params := c.Func.Params[min(c.Bound, len(c.Func.Params)):]
	binding := make(access.Binding, 0, len(args)+len(c.Binding))
	for i := range min(len(args), len(params)) {
		binding = append(binding, access.Substitution{From: params[i], To: args[i]})
	}
	return Closure{c.Func, append(binding, c.Binding...), len(c.Func.Params)}
}

// Releases reports whether the change may let go of the lock.
func (k ChangeKind) Releases() bool { return k == Release || k == MayRelease }
