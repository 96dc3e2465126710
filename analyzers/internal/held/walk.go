package held

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/cond"
)

const (
	// maxStates at one block; beyond it the locks that differ become unknown.
	maxStates = 32
	// A function past either of these limits is named as not analysed.
	maxHolds  = 128
	maxSweeps = 200
)

// A walker runs the dataflow over one function.
type walker struct {
	*Analysis
	result *Flow
	fn     *ssa.Function
	paths  *access.Resolver

	order    []*ssa.BasicBlock // reverse postorder
	entering [][]State
	pending  []bool
	blurred  []bool
	loops    bool

	defers   []*ssa.Defer // in order
	deferred map[*ssa.Defer][]State
	// recording is set for the last sweep, when the states are final.
	recording bool
	takes     bool
}

func newWalker(a *Analysis, flow *Flow) *walker {
	n := len(flow.Body.Blocks)
	w := &walker{
		Analysis: a, result: flow, fn: flow.Body, paths: a.calls.Paths,
		entering: make([][]State, n), pending: make([]bool, n), blurred: make([]bool, n),
	}
	w.visit(w.fn.Blocks[0], make([]bool, n))
	slices.Reverse(w.order)
	return w
}

func (w *walker) visit(block *ssa.BasicBlock, seen []bool) {
	seen[block.Index] = true
	// Taking the exit of a loop first puts the whole loop before what follows it.
	for _, succ := range slices.Backward(block.Succs) {
		w.loops = w.loops || succ.Dominates(block)
		if !seen[succ.Index] {
			w.visit(succ, seen)
		}
	}
	w.order = append(w.order, block)
}

// run returns the reason if the function is too large to analyse.
func (w *walker) run() (tooLarge string) {
	w.entering[0], w.pending[0] = []State{{}}, true
	for sweeps := 0; w.loops && slices.Contains(w.pending, true); sweeps++ {
		if sweeps == maxSweeps {
			return fmt.Sprintf("its locks do not settle within %d passes over its loops", maxSweeps)
		}
		if tooLarge = w.sweep(); tooLarge != "" {
			return tooLarge
		}
	}
	w.recording = true
	if tooLarge = w.sweep(); tooLarge != "" {
		return tooLarge
	}
	w.recordDeferred()
	w.summarise()
	if w.takes {
		w.result.entering = w.entering
	}
	return ""
}

func (w *walker) sweep() (tooLarge string) {
	for _, block := range w.order {
		if !w.pending[block.Index] && !w.recording {
			continue
		}
		w.pending[block.Index] = false
		states := w.entering[block.Index]
		for i := 0; i < len(block.Instrs) && len(states) > 0; i++ {
			states = w.step(block.Instrs[i], states)
			if len(states) > 0 && len(states[0].Holds) > maxHolds {
				return fmt.Sprintf("it may hold more than %d locks at once", maxHolds)
			}
		}
		if !w.recording || !w.loops {
			w.leave(block, states)
		}
	}
	return ""
}

func (w *walker) leave(block *ssa.BasicBlock, states []State) {
	branch, isBranch := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	for i, succ := range block.Succs {
		for _, state := range states {
			feasible := true
			if isBranch {
				taken := w.logic.IsTrue(w.paths.Of(branch.Cond))
				taken.True = taken.True == (i == 0)
				state, feasible = w.assume(state, taken, len(states) > 1)
			}
			if feasible {
				w.enter(succ, w.bindPhis(block, succ, state))
			}
		}
	}
}

// assume returns state given that fact holds. What was learnt of shared memory
// may be out of date, so it rules a path out only when it can tell apart
// states whose locks differ.
func (w *walker) assume(state State, fact cond.Fact, contested bool) (_ State, feasible bool) {
	verdict := w.logic.Check(state.Facts, fact)
	if verdict.Refuted() {
		if contested || !w.logic.Volatile(fact.Test) {
			return state, false
		}
		state.Doubtful = state.Doubtful || verdict.Source == cond.Assigned
		state.Facts = state.Facts.Without(func(k cond.Known) bool { return k.X == fact.X })
	}
	if !verdict.Holds && fact.X.Exact() {
		state.Facts = state.Facts.With(fact, cond.Tested)
	}
	feasible = true
	for _, implied := range w.logic.Implied(fact) {
		if feasible && !w.logic.Volatile(implied.Test) && !w.logic.Check(state.Facts, implied).Holds {
			state, feasible = w.assume(state, implied, contested)
		}
	}
	return state, feasible
}

func (w *walker) bindPhis(from, to *ssa.BasicBlock, state State) State {
	before := state.Facts
	edge := slices.Index(to.Preds, from)
	for _, instr := range to.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		state = w.lend(state, phi.Edges[edge], phi)
		subject := w.paths.Of(phi)
		if subject.Root.Value != phi {
			continue
		}
		state.Facts = state.Facts.Without(func(k cond.Known) bool { return k.Mentions(phi) })
		if isCounter(phi) {
			continue
		}
		for _, fact := range w.logic.About(before, w.paths.Of(phi.Edges[edge]), subject) {
			state.Facts = state.Facts.With(fact, cond.Assigned)
		}
	}
	return state
}

// isCounter reports whether phi is a number that a loop changes, whose first value says nothing.
func isCounter(phi *ssa.Phi) bool {
	basic, ok := phi.Type().Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsNumeric != 0 && slices.ContainsFunc(phi.Block().Preds, phi.Block().Dominates)
}

func (w *walker) enter(block *ssa.BasicBlock, state State) {
	var changed bool
	states := w.entering[block.Index]
	if w.blurred[block.Index] {
		states = []State{states[0]}
		states[0], changed = blur(states[0], state)
	} else if states, changed = join(states, state); len(states) > maxStates {
		states = blurAll(states)
		w.blurred[block.Index] = true
	}
	w.entering[block.Index] = states
	w.pending[block.Index] = w.pending[block.Index] || changed
}

func blurAll(states []State) []State {
	merged := states[0]
	for _, state := range states[1:] {
		merged, _ = blur(merged, state)
	}
	return []State{merged}
}
