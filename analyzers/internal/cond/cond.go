// Package cond remembers which way conditions went, so that two branches on
// the same condition are not treated as independent.
package cond

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
)

// A Test is X == Y or X < Y. A constant in an equality is on the right.
type Test struct {
	Less bool
	X, Y *access.Path
}

// A Fact is a test and its outcome.
type Fact struct {
	Test
	True bool
}

// Not returns the opposite fact.
func (f Fact) Not() Fact { return Fact{f.Test, !f.True} }

// Unset returns the variable that the fact finds nil or empty, or nil.
func (f Fact) Unset() *access.Path {
	if f.True && !f.Less && isConst(f.Y) && (f.Y.Root.Name == "nil" || f.Y.Root.Name == `""`) {
		return f.X.Variable()
	}
	return nil
}

// Mentions reports whether the test depends on value.
func (t Test) Mentions(value ssa.Value) bool { return t.X.Mentions(value) || t.Y.Mentions(value) }

// Reads reports whether the test reads through variable.
func (t Test) Reads(variable *access.Path) bool {
	return t.X.HasPrefix(variable) || t.Y.HasPrefix(variable)
}

// VisibleOutside reports whether the callers of fn can evaluate the test.
func (t Test) VisibleOutside(fn *ssa.Function) bool {
	return t.X.Exact() && t.Y.Exact() && t.X.Outside(fn) == t.X && t.Y.Outside(fn) == t.Y
}

// ComparesLike reports whether both tests are about the same two things.
func (t Test) ComparesLike(other Test) bool {
	return t.X == other.X && t.Y == other.Y || t.X == other.Y && t.Y == other.X
}

// IsFlag reports whether the test is of a boolean parameter.
func (t Test) IsFlag() bool {
	return t.X.IsRoot() && t.X.Root.Kind == access.Param && t.Y.Root.Name == "true"
}

// Logic builds and evaluates facts about one package's values.
type Logic struct{ Paths *access.Resolver }

// IsTrue returns the fact that the boolean value is true.
func (l Logic) IsTrue(value *access.Path) Fact {
	if value.IsRoot() {
		switch v := value.Root.Value.(type) {
		case *ssa.UnOp:
			if v.Op == token.NOT {
				return l.IsTrue(l.Paths.Of(v.X)).Not()
			}
		case *ssa.BinOp:
			return l.comparison(v.Op, l.Paths.Of(v.X), l.Paths.Of(v.Y))
		}
	}
	return Fact{Test{X: value, Y: l.Paths.True()}, true}
}

func (l Logic) comparison(op token.Token, x, y *access.Path) Fact {
	switch op {
	case token.LSS:
		return l.less(x, y)
	case token.GTR:
		return l.less(y, x)
	case token.GEQ:
		return l.less(x, y).Not()
	case token.LEQ:
		return l.less(y, x).Not()
	case token.NEQ:
		return l.Equal(x, y).Not()
	default:
		return l.Equal(x, y)
	}
}

func (l Logic) less(x, y *access.Path) Fact {
	if y.Step.Kind == access.Len && x.Root.Name == "0" {
		return l.Equal(y, x).Not()
	}
	return Fact{Test{true, x, y}, true}
}

// Equal returns the fact x == y.
func (l Logic) Equal(x, y *access.Path) Fact {
	if isConst(x) && !isConst(y) {
		x, y = y, x
	}
	if isConst(y) && (y.Root.Name == "true" || y.Root.Name == "false") {
		if isConst(x) && x.Root.Name == "false" {
			return Fact{Test{X: x, Y: l.Paths.True()}, y.Root.Name == "true"}
		}
		fact := l.IsTrue(x)
		fact.True = fact.True == (y.Root.Name == "true")
		return fact
	}
	return Fact{Test{X: x, Y: y}, true}
}

// Bind translates a callee's fact into its caller's terms.
func (l Logic) Bind(f Fact, binding access.Binding) Fact {
	x, y := binding.Apply(f.X), binding.Apply(f.Y)
	if x == y && f.X != f.Y && x.Exact() && !f.Less {
		x, y = l.Paths.Nil(), l.Paths.Nil() // The caller passes the very variable that the callee compares with.
	}
	bound := l.Equal(x, y)
	if f.Less {
		bound = l.less(x, y)
	}
	bound.True = bound.True == f.True
	return bound
}

func isConst(p *access.Path) bool { return p.IsRoot() && p.Root.Kind == access.Const }

// evident evaluates a test that needs no knowledge of the path taken.
func (l Logic) evident(t Test) (outcome, ok bool) {
	x, y := t.X.Root, t.Y.Root
	switch {
	case t.Less:
		if isConst(t.X) && isConst(t.Y) && x.Constant != nil && y.Constant != nil {
			return constant.Compare(x.Constant, token.LSS, y.Constant), true
		}
	case isConst(t.X) && isConst(t.Y) || t.X == t.Y && t.X.IsRoot() && t.X.Exact():
		return t.X == t.Y, true
	case t.Y == l.Paths.Nil() && neverNil(t.X):
		return false, true
	case t.Y == l.Paths.True() && isTickReceived(t.X):
		return true, true
	}
	return false, false
}

// isTickReceived reports whether p is the ok of a receive from a timer's channel, which is never closed.
func isTickReceived(p *access.Path) bool {
	receive, ok := p.Root.Value.(*ssa.UnOp)
	if !ok || receive.Op != token.ARROW || p.Root.Index != 1 {
		return false
	}
	channel, ok := receive.X.Type().Underlying().(*types.Chan)
	return ok && channel.Dir() == types.RecvOnly && access.TypeName(channel.Elem()) == "time.Time"
}

func neverNil(p *access.Path) bool {
	if p.IsRoot() {
		switch p.Root.Value.(type) {
		case *ssa.Alloc, *ssa.MakeClosure, *ssa.MakeMap, *ssa.MakeChan:
			return true
		}
	}
	return false
}

// IsSentinel reports whether p is the value of a package-level error variable.
func IsSentinel(p *access.Path) bool {
	return p.Root.Kind == access.Global && p.Step.Kind == access.Deref && p.Parent.IsRoot() &&
		types.Identical(p.Type(), types.Universe.Lookup("error").Type())
}

// Volatile reports whether a call or another goroutine could change the test's outcome.
func (l Logic) Volatile(t Test) bool { return l.volatile(t.X) || l.volatile(t.Y) }

func (l Logic) volatile(p *access.Path) bool {
	if p.IsRoot() {
		return false
	}
	cell, ok := p.Root.Value.(*ssa.Alloc)
	return !ok || !p.Parent.IsRoot() || !l.Paths.IsPrivate(cell)
}

// Implied returns what else holds if fact does. A variable set to a && b is
// true only if both are, and one set to a || b is false only if neither is.
func (l Logic) Implied(fact Fact) (implied []Fact) {
	if call, ok := fact.X.Root.Value.(*ssa.Call); ok && fact.True && fact.Y == l.Paths.True() && matchesError(call) {
		return []Fact{l.Equal(l.Paths.Of(call.Call.Args[0]), l.Paths.Nil()).Not()}
	}
	phi, ok := fact.X.Root.Value.(*ssa.Phi)
	if !ok || !fact.X.IsRoot() || fact.Y != l.Paths.True() || phi.Comment != "&&" && phi.Comment != "||" || fact.True != (phi.Comment == "&&") {
		return nil
	}
	if slices.ContainsFunc(phi.Block().Preds, phi.Block().Dominates) {
		return nil // In a loop it may depend on its own earlier value.
	}
	last := len(phi.Edges) - 1
	final := l.IsTrue(l.Paths.Of(phi.Edges[last]))
	final.True = final.True == fact.True
	implied = append(implied, final)
	for _, pred := range phi.Block().Preds[:last] {
		if branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If); ok && pred.Dominates(phi.Block().Preds[last]) {
			operand := l.IsTrue(l.Paths.Of(branch.Cond))
			operand.True = operand.True == (pred.Succs[0] != phi.Block())
			implied = append(implied, operand)
		}
	}
	return implied
}

// matchesError reports whether call is errors.Is, os.IsNotExist or the like, none of which is true of nil.
func matchesError(call *ssa.Call) bool {
	callee := call.Call.StaticCallee()
	return callee != nil && len(call.Call.Args) > 0 && code.IsError(call.Call.Args[0].Type()) &&
		(callee.Name() == "As" || strings.HasPrefix(callee.Name(), "Is") && !strings.Contains(callee.Name(), "Nil") && !strings.Contains(callee.Name(), "Succe"))
}
