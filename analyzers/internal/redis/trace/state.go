package trace

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// A Path is what an observer sees of the path being walked.
type Path struct {
	// Marks are the observer's own.
	Marks uint8
	// Doubtful paths have taken a branch that the reply may rule out.
	Doubtful bool
}

type state struct {
	Path
	// known holds the results of calls, phis and loads, and the content of variables.
	known map[ssa.Value]Value
	// assumed holds what the branches since the last join have shown.
	assumed map[ssa.Value]Value
	defers  []*ssa.Defer
	smooth  bool // unknown errors are nil
}

func newState(smooth bool) *state {
	return &state{smooth: smooth, known: map[ssa.Value]Value{}, assumed: map[ssa.Value]Value{}}
}

func (s *state) clone() *state {
	return &state{s.Path, maps.Clone(s.known), maps.Clone(s.assumed), slices.Clone(s.defers), s.smooth}
}

func (s *state) set(v ssa.Value, value Value) {
	delete(s.assumed, v)
	if value.Kind == Unknown && !value.Telling {
		delete(s.known, v)
	} else {
		s.known[v] = value
	}
}

// join forgets what cannot be used from block on, so that paths can merge.
func (s *state) join(block *ssa.BasicBlock, live liveness) {
	clear(s.assumed)
	maps.DeleteFunc(s.known, func(v ssa.Value, _ Value) bool { return !live.at(v, block) })
}

// widen forgets the values that do not tell of the reply. The path may then take branches that they would rule out.
func (s *state) widen() {
	before := len(s.known)
	maps.DeleteFunc(s.known, func(_ ssa.Value, value Value) bool { return !value.Tells() })
	s.Doubtful = s.Doubtful || len(s.known) < before
}

func (s *state) fingerprint() string {
	entries := make([]string, 0, len(s.known))
	for v, value := range s.known {
		entries = append(entries, fmt.Sprintf("%p%v", v, value))
	}
	slices.Sort(entries)
	for _, deferred := range s.defers {
		entries = append(entries, fmt.Sprintf("%p", deferred))
	}
	return fmt.Sprint(s.Path, strings.Join(entries, ""))
}

func (s *state) lookup(v ssa.Value) (Value, bool) {
	if value, ok := s.assumed[v]; ok {
		return value, true
	}
	value, ok := s.known[v]
	return value, ok
}

func (s *state) eval(v ssa.Value) Value {
	value := s.compute(v)
	if s.smooth && value.Kind == Unknown && code.IsError(v.Type()) {
		return Value{Kind: Nil}
	}
	return value
}

func (s *state) compute(v ssa.Value) Value {
	if operand := code.Converted(v); operand != nil {
		if value := s.eval(operand); value.Kind != Unknown || !code.IsError(v.Type()) || types.IsInterface(operand.Type()) {
			return value
		}
		return Value{Kind: Some} // An error that holds anything is not nil.
	}
	switch v := v.(type) {
	case *ssa.Const:
		return fromConst(v)
	case *ssa.Alloc, *ssa.MakeClosure, *ssa.Function:
		return Value{Kind: Some}
	}
	if value, ok := s.lookup(v); ok {
		return value
	}
	switch v := v.(type) {
	case *ssa.Extract:
		return s.extract(v)
	case *ssa.BinOp:
		left, right := s.eval(v.X), s.eval(v.Y)
		if v.Op.Precedence() != token.EQL.Precedence() {
			return Value{Telling: left.Telling || right.Telling}
		}
		return compare(v.Op, left, right)
	case *ssa.UnOp:
		if global, ok := code.Loaded(v).(*ssa.Global); ok {
			return fromGlobal(global)
		}
		if v.Op == token.NOT {
			return compare(token.EQL, s.eval(v.X), Bool(false))
		}
		return Value{Telling: s.eval(v.X).Tells()}
	case *ssa.FieldAddr:
		base := s.eval(v.X)
		if base.Kind == Reply { // Its methods come from an embedded struct.
			return base
		}
		return Value{Telling: base.Tells()}
	}
	return Value{}
}

func (s *state) extract(v *ssa.Extract) Value {
	switch tuple := v.Tuple.(type) {
	case *ssa.TypeAssert:
		operand := s.eval(tuple.X)
		if v.Index == 0 {
			return operand.As(v.Type())
		}
		if operand.Kind == Nil {
			return Value{Kind: Int, Telling: operand.Telling}
		}
		return Value{Telling: operand.Telling}
	case *ssa.UnOp:
		// A ticker's channel is never closed.
		if v.Index == 1 && code.Is(tuple.Type().(*types.Tuple).At(0).Type(), "time", "Time") {
			return Bool(true)
		}
	}
	return s.eval(v.Tuple).part(v.Index)
}

// nilTest returns the operand that condition compares with nil, and whether
// the condition holds when it is nil.
func nilTest(condition ssa.Value) (operand ssa.Value, ifNil bool) {
	test, ok := condition.(*ssa.BinOp)
	if !ok {
		return nil, false
	}
	for _, pair := range [][2]ssa.Value{{test.X, test.Y}, {test.Y, test.X}} {
		if constant, ok := pair[1].(*ssa.Const); ok && constant.IsNil() {
			return pair[0], test.Op == token.EQL
		}
	}
	return nil, false
}

// assume records that condition came out as outcome.
func (s *state) assume(condition ssa.Value, outcome bool) {
	subject, value := condition, Bool(outcome)
	if operand, ifNil := nilTest(condition); operand != nil {
		subject, value = operand, Value{Kind: Some}
		if ifNil == outcome {
			value = Value{Kind: Nil}
		}
	}
	s.assumed[subject] = value
	if variable := code.Variable(code.Loaded(subject)); variable != nil {
		s.assumed[variable] = value
	}
}

// spelling is equal for conditions that test the same thing, though SSA loads
// a field anew each time.
func spelling(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Const:
		return v.String()
	case *ssa.BinOp:
		return "(" + spelling(v.X) + v.Op.String() + spelling(v.Y) + ")"
	case *ssa.FieldAddr:
		return fmt.Sprint(spelling(v.X), ".", v.Field)
	}
	if addr := code.Loaded(v); addr != nil && code.Variable(addr) == nil {
		return spelling(addr)
	}
	return fmt.Sprintf("%p", code.Origin(v))
}

// forget drops the values of a literal that has returned.
func (s *state) forget(literal *ssa.Function) {
	maps.DeleteFunc(s.known, func(v ssa.Value, _ Value) bool { return v.Parent() == literal })
}
