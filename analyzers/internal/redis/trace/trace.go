// Package trace answers "what happens next if Redis replies like this?". It
// walks the paths from a call, with that call's results fixed, through the
// function's own literals and defers.
package trace

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// A Scenario describes a walk.
type Scenario struct {
	// Start is the first instruction.
	Start ssa.Instruction
	// FromEntry is true if Start has yet to happen, and is observed like the rest.
	FromEntry bool
	// Results lists what calls may return. Each alternative is walked.
	Results map[ssa.Instruction][]Value
	// Smooth assumes that nothing else fails: other errors are nil, pointers are not.
	Smooth bool
	// Follows says which deferred calls, besides literals, are worth telling paths apart for.
	Follows func(*ssa.Defer) bool
	// Budget bounds the Steps.
	Budget int
	// Observe is told of each instruction after Start, and of a deferred call
	// when it runs. It returns false to end the path.
	Observe func(ssa.Instruction, *Path) bool
}

// An Exit is a way in which the function returns.
type Exit struct {
	Path
	Return *ssa.Return
	Value  Value
	// Fails is true if it certainly returns an error.
	Fails bool
}

// Results returns a copy of the values returned.
func (e Exit) Results() []Value {
	if len(e.Return.Results) == 1 {
		return []Value{e.Value}
	}
	return slices.Clone(e.Value.Parts)
}

// MayFail reports whether the exit returns an error that is not known to be nil.
func (e Exit) MayFail() bool {
	last := len(e.Return.Results) - 1
	return last >= 0 && code.IsError(e.Return.Results[last].Type()) && e.Results()[last].Kind != Nil
}

// Alike reports whether a caller cannot tell the two exits apart.
func (e Exit) Alike(other Exit) bool {
	vague := func(v Value) bool { return v.Kind == Unknown || v.Kind == Some }
	murky := func(v Value) bool { return v.Kind == Unknown && v.Telling }
	return e.Value.Equal(other.Value) && !slices.ContainsFunc(e.Results(), murky) &&
		(e.Return == other.Return || !slices.ContainsFunc(e.Results(), vague))
}

// An Outcome is the result of a walk.
type Outcome struct {
	Exits []Exit
	// Escaped is true if the reply went somewhere that the walk cannot follow.
	Escaped bool
	// Steps counts the instructions visited.
	Steps int
	// Truncated is true if the budget ran out. Then nothing is known.
	Truncated bool
}

type walker struct {
	Scenario
	Outcome
	settled map[string]bool // the conditions that hold at Start, by spelling
	active  []*ssa.Function
	live    liveness
}

// Walk follows every path of the scenario.
func Walk(scenario Scenario) Outcome {
	w := &walker{Scenario: scenario, settled: map[string]bool{}, live: liveness{}}
	start, initial := scenario.Start, newState(scenario.Smooth)
	w.prepare(initial)
	w.active = []*ssa.Function{start.Parent()}
	w.explore(position{start.Block(), slices.Index(start.Block().Instrs, start), initial}, w.exit)
	w.Truncated = w.Steps > w.Budget
	w.Steps += len(start.Parent().Blocks) // for prepare
	return w.Outcome
}

// prepare gathers what has certainly happened before Start.
func (w *walker) prepare(s *state) {
	again := code.Reachable(w.Start.Block())
	for branch, outcome := range code.Guards(w.Start) {
		if !again[branch.Block()] {
			w.settled[spelling(branch.Cond)] = outcome
		}
	}
	for instr := range code.Instructions(w.Start.Parent()) {
		switch instr := instr.(type) {
		case *ssa.Defer:
			if w.follows(instr) && code.Dominates(instr, w.Start) {
				s.defers = append(s.defers, instr)
			}
		case *ssa.Alloc:
			if value, ok := initialFlag(instr, w.Start); ok {
				s.set(instr, value)
			}
		}
	}
}

func (w *walker) follows(deferred *ssa.Defer) bool {
	return code.Literal(deferred.Call.Value) != nil || w.Follows(deferred)
}

// initialFlag returns the content of a bool variable at start, if no path decides it.
func initialFlag(variable *ssa.Alloc, start ssa.Instruction) (Value, bool) {
	if !code.IsBasic(code.Deref(variable.Type()), types.IsBoolean) || !code.Dominates(variable, start) {
		return Value{}, false
	}
	value := Bool(false)
	for _, store := range code.Stores(variable) {
		if constant, ok := store.Val.(*ssa.Const); ok && code.Dominates(store, start) {
			value = fromConst(constant)
		} else if code.Precedes(store, start) {
			return Value{}, false
		}
	}
	return value, true
}

func (w *walker) exit(ret *ssa.Return, s *state) {
	exit := Exit{Path: s.Path, Return: ret}
	results := make([]Value, len(ret.Results))
	for i, result := range ret.Results {
		results[i] = s.eval(result)
		exit.Fails = exit.Fails || code.IsError(result.Type()) && results[i].IsSet()
	}
	exit.Value = Results(results...)
	w.Exits = append(w.Exits, exit)
}

type position struct {
	block *ssa.BasicBlock
	index int
	*state
}

// maxStates reach a block apart. Later ones keep only what the reply has a part in.
const maxStates = 32

// explore walks one function from start and hands each return to done.
func (w *walker) explore(start position, done func(*ssa.Return, *state)) {
	type visit struct {
		block       *ssa.BasicBlock
		fingerprint string
	}
	seen, arrivals := map[visit]bool{}, map[*ssa.BasicBlock]int{}
	for todo := []position{start}; len(todo) > 0 && w.Steps <= w.Budget; {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		instr := at.block.Instrs[at.index]
		if w.Steps++; w.Steps > 1 || w.FromEntry {
			if _, later := instr.(*ssa.Defer); !later && !w.observe(instr, at.state) {
				continue
			}
		}
		if ret, ok := instr.(*ssa.Return); ok {
			done(ret, at.state)
			continue
		}
		if at.index+1 < len(at.block.Instrs) {
			for _, s := range w.execute(instr, at.state) {
				todo = append(todo, position{at.block, at.index + 1, s})
			}
			continue
		}
		for _, next := range w.successors(instr, at.state) {
			if len(next.block.Preds) > 1 {
				next.join(next.block, w.live)
				if arrivals[next.block] >= maxStates {
					next.widen()
				}
				key := visit{next.block, next.fingerprint()}
				if seen[key] {
					continue
				}
				seen[key] = true
				arrivals[next.block]++
			}
			todo = append(todo, next)
		}
	}
}

func (w *walker) observe(instr ssa.Instruction, s *state) bool {
	return w.Observe == nil || w.Observe(instr, &s.Path)
}

func (w *walker) successors(last ssa.Instruction, s *state) []position {
	block := last.Block()
	branch, ok := last.(*ssa.If)
	if !ok {
		if len(block.Succs) == 0 {
			return nil
		}
		return []position{enter(block, 0, s)}
	}
	condition := w.decide(branch.Cond, s)
	if condition.Kind == Int {
		return []position{enter(block, int(1-condition.Int), s)}
	}
	s.Doubtful = s.Doubtful || condition.Telling
	other := s.clone()
	s.assume(branch.Cond, true)
	other.assume(branch.Cond, false)
	return []position{enter(block, 1, other), enter(block, 0, s)}
}

func (w *walker) decide(condition ssa.Value, s *state) Value {
	value := s.eval(condition)
	if value.Kind != Unknown {
		return value
	}
	if len(w.settled) > 0 {
		if outcome, ok := w.settled[spelling(condition)]; ok {
			return Bool(outcome)
		}
	}
	if operand, ifNil := nilTest(condition); w.Smooth && operand != nil {
		call, _ := operand.(*ssa.Call)
		isNil := call != nil && call.Call.Value.Name() == "recover"
		return Bool(isNil == ifNil)
	}
	return value
}

// enter moves s along an edge, which gives the phis their values.
func enter(from *ssa.BasicBlock, successor int, s *state) position {
	to := from.Succs[successor]
	edge := slices.Index(to.Preds, from)
	var values []Value
	for _, instr := range to.Instrs {
		if phi, ok := instr.(*ssa.Phi); ok {
			values = append(values, worthKeeping(s.eval(phi.Edges[edge]), phi.Type()))
		}
	}
	for i, value := range values {
		s.set(to.Instrs[i].(*ssa.Phi), value)
	}
	return position{to, 0, s}
}

// worthKeeping drops constants that are no flags: each would split the paths.
func worthKeeping(value Value, typ types.Type) Value {
	if !value.Telling && value.IsSet() && code.IsBasic(typ, types.IsNumeric|types.IsString) {
		return Value{}
	}
	return value
}
