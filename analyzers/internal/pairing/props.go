package pairing

import (
	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/effects"
)

// IsProp reports whether lock is made by a test for its own use. A test
// that fails may leave such a lock held, and its literals may misuse it on purpose.
func (x *Index) IsProp(f *effects.Func, lock *access.Path) bool {
	return f.InTest && lock.Root.Kind == access.Local && x.graph.Paths.IsFresh(lock)
}

// IsStaged reports whether f is a test's literal that works on a bare mutex of the test's own.
func (x *Index) IsStaged(f *effects.Func, lock *access.Path) bool {
	return f.Body.Parent() != nil && lock.Mutex().IsRoot() && x.IsProp(f, lock)
}
