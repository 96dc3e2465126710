package held

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/summary"
)

func (w *walker) changesLocks(d *ssa.Defer) bool {
	return slices.ContainsFunc(w.summarised(w.calls.Targets(&d.Call)), func(target summary.Closure) bool {
		return target.Func.ChangesLocks()
	})
}

// postpone notes a deferred call. Only those that change locks become part of
// the state, which keeps states few.
func (w *walker) postpone(d *ssa.Defer, states []State) []State {
	if w.deferred == nil {
		w.deferred = map[*ssa.Defer][]State{}
	}
	if _, seen := w.deferred[d]; !seen {
		w.deferred[d] = nil
		w.defers = append(w.defers, d)
	}
	if !w.changesLocks(d) {
		return states
	}
	if d.DeferStack != nil { // It runs when the function around this loop body returns.
		for _, lock := range w.released(w.calls.Targets(&d.Call)) {
			states = each(states, func(s State) State { return s.marking(lock, Unsure, d) })
		}
		return states
	}
	return each(states, func(s State) State {
		if !slices.Contains(s.defers, d) {
			s.defers = append(slices.Clip(s.defers), d)
		}
		return s
	})
}

func (w *walker) runDefers(at *ssa.RunDefers, states []State) []State {
	for _, d := range slices.Backward(w.defers) {
		if !w.changesLocks(d) {
			if d.Block().Dominates(at.Block()) {
				w.runsIn(d, states)
			}
			continue
		}
		pending := func(s State) bool { return slices.Contains(s.defers, d) }
		running := without(states, func(s State) bool { return !pending(s) })
		w.runsIn(d, running)
		if len(running) > 0 {
			states = slices.Concat(without(states, pending), w.call(d, running))
		}
	}
	return states
}

func (w *walker) runsIn(d *ssa.Defer, states []State) {
	for i := 0; i < len(states) && w.recording; i++ {
		w.deferred[d], _ = join(w.deferred[d], states[i])
	}
}

// recordDeferred adds one step for each deferred call, whichever return runs it.
func (w *walker) recordDeferred() {
	for _, d := range slices.Backward(w.defers) {
		if states := w.deferred[d]; len(states) > 0 {
			w.record(d, states)
		}
	}
}

// defersRelease reports whether a pending deferred call may release lock.
func (w *walker) defersRelease(state State, lock summary.Lock) bool {
	return slices.ContainsFunc(state.defers, func(d *ssa.Defer) bool {
		return slices.Contains(w.released(w.calls.Targets(&d.Call)), lock)
	})
}
