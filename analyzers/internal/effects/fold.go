package effects

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A folding works out a callee's tests from the arguments of one call.
type folding struct {
	*Graph
	call *Call
}

// leadsTo reports whether the arguments of call can be shown to take its callee to effect.
func (g *Graph) leadsTo(call *Call, effect *summary.Effect) bool {
	if effect.At == nil || effect.Via != nil && len(effect.Via.SteeredBy) > 0 {
		return false // The tests are in another package, or further down.
	}
	const maxBlocks = 256
	f, entry := folding{g, call}, effect.At.Parent().Blocks[0]
	seen := map[*ssa.BasicBlock]bool{entry: true}
	for todo := []*ssa.BasicBlock{entry}; len(todo) > 0 && len(seen) < maxBlocks && !seen[effect.At.Block()]; todo = todo[1:] {
		for _, next := range f.successors(todo[0]) {
			if !seen[next] {
				seen[next], todo = true, append(todo, next)
			}
		}
	}
	return seen[effect.At.Block()]
}

// successors returns where block goes on. A test of arguments that cannot be worked out leads nowhere.
func (f folding) successors(block *ssa.BasicBlock) []*ssa.BasicBlock {
	branch := code.Branch(block)
	if branch == nil {
		return block.Succs
	}
	if outcome := f.value(branch.Cond); outcome.Kind() == constant.Bool && constant.BoolVal(outcome) {
		return block.Succs[:1]
	} else if outcome.Kind() == constant.Bool {
		return block.Succs[1:]
	}
	if inputs, pure := f.inputs(branch.Cond, nil, 0); pure && slices.ContainsFunc(inputs, f.isSpelled) {
		return nil
	}
	return block.Succs
}

func (f folding) isSpelled(param *access.Path) bool {
	inputs, pure := f.argumentInputs(f.call.Callee.Binding.Apply(param), param)
	return pure && len(inputs) == 0
}

// value returns v as a constant, which may be unknown.
func (f folding) value(v ssa.Value) constant.Value {
	switch v := f.Paths.Underlying(v).(type) {
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.Extract:
		if assertion, ok := v.Tuple.(*ssa.TypeAssert); ok && v.Index == 1 && f.boxedType(assertion.X) != nil {
			return constant.MakeBool(types.AssignableTo(f.boxedType(assertion.X), assertion.AssertedType))
		}
	case *ssa.Call:
		if code.Builtin(&v.Call) == "len" {
			return f.length(v.Call.Args[0])
		}
		if code.CallsAny(v, "Is") && len(v.Call.Args) == 2 && f.bound(v.Call.Args[0]) == f.bound(v.Call.Args[1]) {
			return constant.MakeBool(true)
		}
	}
	switch path := f.bound(v); {
	case path.IsRoot() && path.Root.Constant != nil:
		return path.Root.Constant
	case path.IsRoot() && path.Root.Kind == access.Const && code.IsBasic(v.Type(), types.IsBoolean):
		return constant.MakeBool(path == f.Paths.True())
	}
	return constant.MakeUnknown()
}

func (f folding) bound(v ssa.Value) *access.Path { return f.call.Callee.Binding.Apply(f.Paths.Of(v)) }

// boxedType returns the type of what the call puts into the interface parameter v, or nil.
func (f folding) boxedType(v ssa.Value) types.Type {
	call, ok := f.call.At.(ssa.CallInstruction)
	if param, isParam := v.(*ssa.Parameter); ok && isParam && call.Common().StaticCallee() == param.Parent() {
		if box, ok := call.Common().Args[slices.Index(param.Parent().Params, param)].(*ssa.MakeInterface); ok {
			return box.X.Type()
		}
	}
	return nil
}

func (f folding) binary(v *ssa.BinOp) constant.Value {
	if f.Paths.Of(v.Y) == f.Paths.Nil() && cond.IsSentinel(f.bound(v.X)) {
		return constant.MakeBool(v.Op == token.NEQ)
	}
	x, y := f.value(v.X), f.value(v.Y)
	switch {
	case x.Kind() != y.Kind() || x.Kind() == constant.Unknown:
	case code.IsBasic(v.Type(), types.IsBoolean):
		return constant.MakeBool(constant.Compare(x, v.Op, y))
	case v.Op == token.AND || v.Op == token.OR:
		return constant.BinaryOp(x, v.Op, y)
	}
	return constant.MakeUnknown()
}

// length returns that of a constant string or a slice literal.
func (f folding) length(v ssa.Value) constant.Value {
	if text := f.value(v); text.Kind() == constant.String {
		return constant.MakeInt64(int64(len(constant.StringVal(text))))
	}
	if array, ok := code.Deref(f.bound(v).Type()).Underlying().(*types.Array); ok {
		return constant.MakeInt64(array.Len())
	}
	return constant.MakeUnknown()
}
