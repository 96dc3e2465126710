package effects

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A parameter steers an effect if a branch on the way depends on arguments alone: an option, a
// kind, a type. A caller that spells such an argument out has chosen the way. Conditions cannot
// express most of these tests, so the effect then counts only if it can be shown to happen.

// steering returns the parameters that decide whether block is entered from its dominator.
func (g *Graph) steering(block *ssa.BasicBlock, onMainPath bool) (params []*access.Path) {
	for _, pred := range block.Preds {
		branch := code.Branch(pred)
		if branch == nil || code.IsLoopHeader(block) {
			return nil
		}
		// An early return mostly checks the arguments, and so is not what a caller chooses.
		test := g.Logic.IsTrue(g.Paths.Of(branch.Cond))
		_, asksType := test.X.Root.Value.(*ssa.TypeAssert)
		if isOption := test.Y == g.Paths.True() && !test.X.IsRoot(); onMainPath && !isOption && !asksType {
			continue
		}
		if inputs, pure := g.inputs(branch.Cond, nil, 0); pure {
			params = union(params, inputs)
		}
	}
	return params
}

// inputs adds the parameters that v is computed from, and reports whether nothing but those and constants goes into it.
func (g *Graph) inputs(v ssa.Value, params []*access.Path, depth int) (_ []*access.Path, pure bool) {
	const maxDepth = 6
	switch v := g.Paths.Underlying(v).(type) {
	case *ssa.Const, *ssa.Builtin, *ssa.Function:
		return params, true
	case *ssa.Global:
		return params, code.IsError(code.Deref(v.Type()))
	case *ssa.Parameter:
		isReceiver := v.Parent().Signature.Recv() != nil && v.Parent().Params[0] == v
		return union(params, []*access.Path{g.Paths.Of(v)}), !isReceiver
	case *ssa.Alloc:
		if stores := g.Paths.ToVariable(v); len(stores) == 1 && depth < maxDepth {
			return g.inputs(stores[0].Val, params, depth+1) // A struct parameter lives in a variable.
		}
	case ssa.Instruction:
		if !isPure(v) || depth == maxDepth {
			break
		}
		for _, operand := range v.Operands(nil) {
			if params, pure = g.inputs(*operand, params, depth+1); !pure {
				return nil, false
			}
		}
		return params, true
	}
	return nil, false
}

// isPure reports whether instr only looks at its operands. A function that yields a bool is taken for a predicate.
func isPure(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.BinOp, *ssa.Field, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.TypeAssert, *ssa.Extract, *ssa.Phi, *ssa.Convert, *ssa.MakeInterface:
		return true
	case *ssa.UnOp:
		return instr.Op != token.ARROW
	case *ssa.Call:
		return code.Builtin(&instr.Call) == "len" || code.IsBasic(instr.Type(), types.IsBoolean) || code.CallsAny(instr, "Value") && instr.Call.IsInvoke()
	}
	return false
}

// steer restates the parameters that steer effect for the function that makes call, unless that has chosen another way.
func (g *Graph) steer(call *Call, effect *summary.Effect) (params []*access.Path, possible bool) {
	for _, param := range effect.SteeredBy {
		if g.isShownBy(call, effect, param) {
			continue
		}
		argument := call.Callee.Binding.Apply(param)
		inputs, pure := g.argumentInputs(argument, param)
		if pure && len(inputs) == 0 && !g.leadsTo(call, effect) {
			return nil, false
		}
		params = union(params, inputs)
	}
	return params, true
}

// isShownBy reports whether a condition of effect says what param must be, and call meets it.
func (g *Graph) isShownBy(call *Call, effect *summary.Effect, param *access.Path) bool {
	return slices.ContainsFunc(effect.When, func(condition cond.Fact) bool {
		isNilCheck := condition.Y == g.Paths.Nil() && !condition.True && condition.X == param && len(effect.When) > 1
		return (condition.X.Root == param.Root || condition.Y.Root == param.Root) && !isNilCheck && g.Logic.Check(call.States[0].Facts, g.Logic.Bind(condition, call.Callee.Binding)).Holds
	})
}

// argumentInputs is inputs for an argument. A literal, or a value whose type the callee asks for, is as good as a constant.
func (g *Graph) argumentInputs(argument, param *access.Path) (params []*access.Path, pure bool) {
	root := argument.Root
	isBoxed := types.IsInterface(param.Type()) && argument.IsConcrete()
	switch {
	case argument == param || root.Kind == access.Unknown:
		return nil, false
	case root.Kind == access.Const || root.Kind == access.Global && argument.Derefs <= 1 || isBoxed:
		return nil, true
	case root.Value == nil:
		return nil, false
	}
	if params, pure = g.inputs(root.Value, nil, 0); pure {
		return params, true
	}
	_, isLiteral := root.Value.(*ssa.Alloc)
	return nil, argument.IsRoot() && (isLiteral || code.CallsAny(root.Value, "WithValue"))
}

// steeredBy returns the parameters of its own function that steer event.
func (g *Graph) steeredBy(event Event) []*access.Path {
	params := union(g.wayTo(event.Func, event.At.Block()).steering, event.steering)
	return slices.DeleteFunc(slices.Clone(params), func(param *access.Path) bool { return param.Root.Func != event.Func.Body })
}

func union(a, b []*access.Path) []*access.Path {
	for _, path := range b {
		if !slices.Contains(a, path) {
			a = append(slices.Clip(a), path)
		}
	}
	return a
}
