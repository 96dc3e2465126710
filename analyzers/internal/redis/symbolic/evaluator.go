// Package symbolic turns SSA values into terms, through concatenation,
// formatting, helpers, captured variables, fields and package variables.
package symbolic

import (
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/source"
)

// maxDepth bounds how far a value is traced back.
const maxDepth = 100

// An Evaluator describes the values of one package.
type Evaluator struct {
	pkg *source.Package
	// imported returns what another package's function returns or variable holds.
	imported func(types.Object) []*term.Term
	stores   *storeIndex
	bodies   map[*types.Func]*ssa.Function

	values  map[ssa.Value]*term.Term
	results map[*ssa.Function][]*term.Term
	fields  map[*types.Var]*term.Term
	instrs  []ssa.Instruction // by Term.At
	depth   int
}

// New returns an Evaluator for funcs, the functions of pkg outside its tests.
func New(pkg *source.Package, funcs []*ssa.Function, imported func(types.Object) []*term.Term) *Evaluator {
	e := &Evaluator{
		pkg:      pkg,
		imported: imported,
		stores:   indexStores(funcs),
		bodies:   map[*types.Func]*ssa.Function{},
		values:   map[ssa.Value]*term.Term{},
		results:  map[*ssa.Function][]*term.Term{},
		fields:   map[*types.Var]*term.Term{},
		instrs:   []ssa.Instruction{nil},
	}
	for _, fn := range funcs {
		if object := code.Object(fn); object != nil {
			e.bodies[object] = fn
		}
	}
	return e
}

// Body returns the body of a function of this package, or nil.
func (e *Evaluator) Body(fn *types.Func) *ssa.Function { return e.bodies[fn] }

// Instruction returns the instruction that yields t, or nil.
func (e *Evaluator) Instruction(t *term.Term) ssa.Instruction {
	if t.Kind != term.Opaque && t.Kind != term.Call && t.Kind != term.Record {
		return nil
	}
	return e.instrs[t.At]
}

func (e *Evaluator) at(instr ssa.Instruction) int {
	e.instrs = append(e.instrs, instr)
	return len(e.instrs) - 1
}

// Owner is the Name of the Param terms of fn.
func Owner(fn *types.Func) string {
	if fn == nil {
		return ""
	}
	return fn.FullName()
}

func owner(fn *ssa.Function) string {
	if object := code.Object(fn); object != nil {
		return Owner(object)
	}
	return fn.String()
}

// Binding returns the function that restates a term of the callee for the call
// instr with these arguments. The callee is the Owner name, or else literal.
func (e *Evaluator) Binding(name string, literal *ssa.Function, instr ssa.Instruction, args []ssa.Value) func(*term.Term) *term.Term {
	at := 0
	if name == "" {
		name = owner(literal) // Its instructions are the caller's own.
	} else {
		at = e.at(instr)
	}
	argument := func(i int) *term.Term {
		if i >= len(args) {
			return term.Unknown()
		}
		return e.Of(args[i])
	}
	return func(t *term.Term) *term.Term { return t.Substitute(name, argument, at) }
}

// All describes each of values.
func (e *Evaluator) All(values []ssa.Value) []*term.Term {
	terms := make([]*term.Term, len(values))
	for i, v := range values {
		terms[i] = e.Of(v)
	}
	return terms
}

// Of describes v. A pointer is described by what it points to.
func (e *Evaluator) Of(v ssa.Value) *term.Term {
	if v == nil {
		return term.Zero()
	}
	t, ok := e.values[v]
	if ok {
		return t
	}
	opaque := e.opaque(v)
	if e.depth >= maxDepth {
		return opaque
	}
	e.values[v] = opaque // for a value that depends on itself
	e.depth++
	t = e.describe(v)
	e.depth--
	if t == nil || t.Kind == term.Opaque && t.Name == "" {
		t = opaque
	}
	e.values[v] = t
	return t
}

func isDuration(typ types.Type) bool { return code.Is(typ, "time", "Duration") }

func (e *Evaluator) opaque(v ssa.Value) *term.Term {
	t := &term.Term{Name: v.String(), Duration: isDuration(v.Type())}
	if instr, ok := v.(ssa.Instruction); ok {
		t.Name, t.At = owner(v.Parent())+"#"+v.Name(), e.at(instr)
	}
	switch v := v.(type) {
	case *ssa.Phi:
		t.Label = v.Comment
	case *ssa.Alloc:
		t.Label = v.Comment
	case *ssa.Global:
		t.Kind, t.Label = term.Global, v.Name()
	}
	if !token.IsIdentifier(t.Label) || t.Label == "complit" {
		t.Label = ""
	}
	return t
}

// describe returns nil if nothing is known of v.
func (e *Evaluator) describe(v ssa.Value) *term.Term {
	if operand := code.Converted(v); operand != nil {
		return e.Of(operand)
	}
	switch v := v.(type) {
	case *ssa.Const:
		return fromConst(v)
	case *ssa.Parameter:
		return param(v)
	case *ssa.BinOp:
		return e.arithmetic(v)
	case *ssa.Phi:
		return e.phi(v)
	case *ssa.Call:
		return e.call(v, 0)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return e.call(call, v.Index)
		}
	case *ssa.Slice:
		if elements, ok := code.Elements(v); ok {
			return term.ListOf(e.All(elements)...)
		}
	case *ssa.MakeSlice:
		if e.Of(v.Len).IsZero() {
			return term.ListOf()
		}
	default:
		return e.memory(v)
	}
	return nil
}

func fromConst(c *ssa.Const) *term.Term {
	switch {
	case c.Value == nil:
		return term.Zero()
	case c.Value.Kind() == constant.String:
		return term.String(constant.StringVal(c.Value))
	case c.Value.Kind() != constant.Bool:
		n, _ := constant.Float64Val(constant.Real(c.Value))
		return term.Num(n)
	case constant.BoolVal(c.Value):
		return term.Num(1)
	}
	return term.Num(0)
}

func param(p *ssa.Parameter) *term.Term {
	fn := p.Parent()
	for i, other := range fn.Params {
		if other == p {
			return &term.Term{Kind: term.Param, Name: owner(fn), Number: float64(i), Label: p.Name(), Duration: isDuration(p.Type())}
		}
	}
	return nil
}

func (e *Evaluator) arithmetic(v *ssa.BinOp) *term.Term {
	if v.Op == token.ADD && code.IsBasic(v.Type(), types.IsString) {
		return term.Join(e.Of(v.X), e.Of(v.Y))
	}
	if v.Op != token.MUL && v.Op != token.QUO {
		return nil
	}
	x, y := e.Of(v.X), e.Of(v.Y)
	switch {
	case v.Op == token.MUL && y.Kind == term.Number:
		return term.Times(x, y.Number)
	case v.Op == token.MUL && x.Kind == term.Number:
		return term.Times(y, x.Number)
	case y.Kind == term.Number && y.Number != 0:
		return term.Times(x, 1/y.Number)
	}
	return nil
}

func (e *Evaluator) phi(v *ssa.Phi) *term.Term {
	for _, pred := range v.Block().Preds {
		if v.Block().Dominates(pred) {
			return nil // It changes from round to round.
		}
	}
	return term.OneOf(e.All(v.Edges)...)
}
