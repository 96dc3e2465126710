package effects

import (
	"github.com/locklint/locklint/analyzers/internal/access"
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

// Redirects reports whether f, or something it calls, assigns to a pointer that path is reached through.
func (g *Graph) Redirects(f *Func, path *access.Path) bool {
	for ; !path.IsRoot(); path = path.Parent {
		if path.Step.Kind == access.Deref && g.Assigns(f, path.Parent) {
			return true
		}
	}
	return false
}
