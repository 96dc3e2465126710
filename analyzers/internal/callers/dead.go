package callers

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
)

// IsDead reports whether f is a method that nothing can call. The package uses
// its type, keeps that to itself, and has no call of it.
func (c *Context) IsDead(f *effects.Func) bool {
	name := ReceiverName(f)
	if name == "" || f.Body.Parent() != nil || token.IsExported(access.ShortName(name)) || len(f.Callers) > 0 {
		return false
	}
	if c.confined == nil {
		c.findConfined()
	}
	return c.confined[name]
}

// ReceiverName returns the qualified type of the method that f is or lies in, or "".
func ReceiverName(f *effects.Func) string {
	if receiver := code.Outermost(f.Body).Signature.Recv(); receiver != nil {
		return access.TypeName(receiver.Type())
	}
	return ""
}

// findConfined marks the types whose methods other code of the package calls, and that have no way out of it.
func (c *Context) findConfined() {
	c.confined = map[string]bool{}
	for f := range c.All() {
		name := ReceiverName(f)
		c.confined[name] = c.confined[name] || slices.ContainsFunc(f.Callers, func(call *effects.Call) bool { return ReceiverName(call.Caller) != name })
	}
	for f := range c.All() {
		if c.IsExported(f) {
			c.letOut(f.Body.Signature.Results())
		}
		for instr := range code.Instructions(f.Body) {
			switch instr := instr.(type) {
			case *ssa.MakeInterface:
				c.letOut(instr.X.Type())
			case *ssa.MakeClosure:
				if _, receiver := code.Function(instr); len(receiver) > 0 {
					c.letOut(receiver[0].Type())
				}
			}
		}
	}
	for _, name := range c.Source.Types.Scope().Names() {
		object := c.Source.Types.Scope().Lookup(name)
		if _, isType := object.(*types.TypeName); isType && types.Unalias(object.Type()) == object.Type() {
			c.letOut(object.Type().Underlying())
		} else if object.Exported() {
			c.letOut(object.Type())
		}
	}
}

// letOut records that other packages can get at a value of type t, and so at its visible parts.
func (c *Context) letOut(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		delete(c.confined, access.TypeName(t))
	case *types.Tuple:
		for part := range t.Variables() {
			c.letOut(part.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				c.letOut(field.Type())
			}
		}
	case interface{ Elem() types.Type }:
		c.letOut(t.Elem())
	}
}
