package effects

import (
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// Assigns reports whether f, or something it calls, assigns to a variable of that class.
func (g *Graph) Assigns(f *Func, variable *access.Path) bool {
	assigns := func(effect *summary.Effect) bool {
		return effect.Kind == summary.Write && effect.Path.Class() == variable.Class()
	}
	for range g.Events(f, assigns, Always) {
		return true
	}
	return false
}

// RedirectsBetween reports whether a pointer that path is reached through may be assigned on the way from first to second.
func (g *Graph) RedirectsBetween(f *Func, path *access.Path, first, second ssa.Instruction) bool {
	for write := range g.Events(f, func(effect *summary.Effect) bool { return effect.Kind == summary.Write }, Always) {
		if isPointer := write.Path != path && write.Path.Derefs < path.Derefs && path.HasPrefix(write.Path); isPointer && write.At != second && !isDeferred(write.At) && code.Reaches(first, write.At) && code.Reaches(write.At, second) {
			return true
		}
	}
	return false
}

// Redirects reports whether f, or something it calls, assigns to a pointer that path is reached through.
func (g *Graph) Redirects(f *Func, path *access.Path) bool {
	for ; !path.IsRoot(); path = path.Parent {
		if path.Step.Kind == access.Deref && g.Assigns(f, path.Parent) {
			return true
		}
	}
	return false
}
