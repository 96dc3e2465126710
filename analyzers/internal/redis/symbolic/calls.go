package symbolic

import (
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// call describes one result of v.
func (e *Evaluator) call(v *ssa.Call, index int) *term.Term {
	if builtin, ok := v.Call.Value.(*ssa.Builtin); ok {
		return e.builtin(builtin.Name(), v.Call.Args)
	}
	callee, args := code.Callee(&v.Call)
	literal := code.Literal(v.Call.Value)
	if callee == nil && literal == nil || code.IsError(v.Call.Signature().Results().At(index).Type()) {
		return nil
	}
	if results := e.resultsOf(callee, literal); index < len(results) && informative(results[index]) {
		return e.Binding(Owner(callee), literal, v, args)(results[index])
	}
	if callee == nil {
		return nil
	}
	if made := client.Makes(callee, func() []*term.Term { return e.All(args) }); made != nil {
		return made
	}
	call := term.Term{
		Name: callee.FullName(), Label: callee.Name() + "()", Args: e.All(args), At: e.at(v),
		Duration: isDuration(v.Call.Signature().Results().At(index).Type()),
	}
	if index > 0 {
		call.Name += "#" + strconv.Itoa(index)
	}
	return term.Apply(call)
}

func (e *Evaluator) builtin(name string, args []ssa.Value) *term.Term {
	switch name {
	case "append":
		return term.ListOf(term.Elements(e.Of(args[0])), term.Elements(e.Of(args[1])))
	case "min", "max":
		return term.OneOf(e.All(args)...)
	}
	return nil
}

// informative reports whether a result says more than the call that yields it.
func informative(result *term.Term) bool { return result.Kind != term.Opaque }

func (e *Evaluator) resultsOf(callee *types.Func, literal *ssa.Function) []*term.Term {
	switch {
	case literal != nil:
		return e.Results(literal)
	case callee.Pkg() != e.pkg.Types:
		return e.imported(callee)
	case e.bodies[callee] != nil:
		return e.Results(e.bodies[callee])
	}
	return nil
}

// Results describes what fn returns when it succeeds.
func (e *Evaluator) Results(fn *ssa.Function) []*term.Term {
	results, ok := e.results[fn]
	if ok {
		return results
	}
	e.results[fn] = nil
	for i := range fn.Signature.Results().Len() {
		result := term.Unknown()
		if worthDescribing(fn.Signature.Results().At(i).Type()) {
			result = e.result(fn, i)
		}
		results = append(results, result)
	}
	e.results[fn] = results
	return results
}

func (e *Evaluator) result(fn *ssa.Function, index int) *term.Term {
	var values []*term.Term
	for _, block := range fn.Blocks {
		if ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && block != fn.Recover {
			values = append(values, e.Of(ret.Results[index]))
		}
	}
	if fn.Signature.Results().Len() > 1 { // A zero value comes with an error or a false.
		values = slices.DeleteFunc(values, (*term.Term).IsZero)
	}
	if code.IsBasic(fn.Signature.Results().At(index).Type(), types.IsString) {
		return e.asFunctionOfParams(fn, term.OneOf(values...))
	}
	return term.OneOf(values...)
}

// asFunctionOfParams makes whatever fn computes unseen depend on its parameters,
// so that a helper which builds a key in a loop gives each argument its own key.
func (e *Evaluator) asFunctionOfParams(fn *ssa.Function, result *term.Term) *term.Term {
	params := make([]*term.Term, len(fn.Params))
	for i, param := range fn.Params {
		params[i] = e.Of(param)
	}
	return result.Replace(func(part *term.Term) *term.Term {
		if instr := e.Instruction(part); part.Kind == term.Call || instr == nil || instr.Parent() != fn {
			return nil
		}
		return term.Apply(term.Term{Name: part.Name, Label: fn.Name() + "()", Args: params, At: part.At})
	})
}

// worthDescribing reports whether a value of typ can be or hold a key, a TTL,
// a token, a script or a context.
func worthDescribing(typ types.Type) bool {
	switch underlying := code.Deref(typ).Underlying().(type) {
	case *types.Signature, *types.Map, *types.Chan, *types.Array:
		return false
	case *types.Slice:
		return code.IsBasic(underlying.Elem(), types.IsString|types.IsInteger) || types.IsInterface(underlying.Elem())
	}
	return !code.IsError(typ)
}
