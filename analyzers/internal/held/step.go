package held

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

// step returns the states after instr.
func (w *walker) step(instr ssa.Instruction, states []State) []State {
	if value, ok := instr.(ssa.Value); ok && w.loops {
		states = w.redefine(value, instr.Block(), states)
	}
	if call, ok := instr.(ssa.CallInstruction); ok && len(states) > 1 && !call.Common().IsInvoke() && call.Common().StaticCallee() == nil {
		// A path on which the function is nil is one that an earlier test was meant to rule out.
		isNil := w.logic.Equal(w.paths.Of(call.Common().Value), w.paths.Nil())
		if states = without(states, func(s State) bool { return w.logic.Check(s.Facts, isNil).Holds }); len(states) == 0 {
			return nil
		}
	}
	switch instr := instr.(type) {
	case *ssa.Alloc:
		return w.declare(instr, states)
	case *ssa.Convert:
		if access.IsMutex(instr.X.Type()) { // to an unsafe.Pointer, to work on its bits
			return each(states, func(s State) State { return s.marking(summary.Lock{Path: w.paths.Of(instr.X)}, Unsure, instr) })
		}
	case *ssa.Call:
		states = w.lendAll(states, instr, instr.Call.Args...)
		w.record(instr, states)
		return w.call(instr, states)
	case *ssa.Go:
		w.record(instr, states)
		return w.handOff(w.lendAll(states, instr, instr.Call.Args...), instr)
	case *ssa.Defer:
		return w.postpone(instr, w.lendAll(states, instr, instr.Call.Args...))
	case *ssa.RunDefers:
		return w.runDefers(instr, states)
	case *ssa.Store:
		w.record(instr, states)
		return w.store(instr, states)
	case *ssa.Send:
		w.record(instr, states)
		return w.lendAll(states, instr, instr.X)
	case *ssa.MapUpdate:
		w.record(instr, states)
		return w.lendAll(states, instr, instr.Value)
	case *ssa.Select:
		w.record(instr, states)
		for _, arm := range instr.States {
			if arm.Send != nil {
				states = w.lendAll(states, instr, arm.Send)
			}
		}
	case *ssa.Lookup, *ssa.Next:
		w.record(instr, states)
	case *ssa.UnOp:
		if _, local := instr.X.(*ssa.Alloc); instr.Op == token.ARROW || instr.Op == token.MUL && !local {
			w.record(instr, states)
		}
	case *ssa.Panic:
		w.result.MayExit = true
	case *ssa.Return:
		for i := 0; i < len(states) && w.recording; i++ {
			w.result.Exits = append(w.result.Exits, Exit{Return: instr, State: states[i]})
		}
	}
	return states
}

func (w *walker) record(instr ssa.Instruction, states []State) {
	if w.recording {
		w.result.Steps = append(w.result.Steps, Step{instr, states})
	}
}

// each applies change to every state.
func each(states []State, change func(State) State) (changed []State) {
	for _, state := range states {
		changed, _ = join(changed, change(state))
	}
	return changed
}

// redefine forgets what was known of value's previous iteration. A lock that
// it named is still held, but nothing names it any more.
func (w *walker) redefine(value ssa.Value, block *ssa.BasicBlock, states []State) []State {
	_, isPhi := value.(*ssa.Phi) // Its facts were replaced on the way in.
	staleFact := func(k cond.Known) bool { return !isPhi && k.Mentions(value) }
	staleHold := func(h Hold) bool { return h.Path.Mentions(value) }
	if !slices.ContainsFunc(states, func(s State) bool {
		return slices.ContainsFunc(s.Holds, staleHold) || slices.ContainsFunc(s.freed, staleHold) || slices.ContainsFunc(s.Facts, staleFact)
	}) {
		return states
	}
	return each(states, func(before State) State {
		s := before
		s.Facts, s.Holds, s.freed = s.Facts.Without(staleFact), without(s.Holds, staleHold), without(s.freed, staleHold)
		for _, hold := range before.Holds {
			if staleHold(hold) && hold.Status != Dropped {
				w.recordLap(before, hold, block)
				s = s.marking(summary.Lock{Path: hold.Path.Anonymous(), Mode: hold.Mode}, Unsure, hold.At)
			}
		}
		return s
	})
}

func (w *walker) recordLap(state State, hold Hold, block *ssa.BasicBlock) {
	if !w.recording || state.Doubtful || hold.Status != Held {
		return
	}
	w.result.Laps = append(w.result.Laps, Lap{hold, block, w.defersRelease(state, hold.Lock)})
}

// declare notes that a captured flag starts out false.
func (w *walker) declare(cell *ssa.Alloc, states []State) []State {
	if !cell.Heap || !code.IsBasic(code.Deref(cell.Type()), types.IsBoolean) || w.paths.OnlyValue(cell) != nil {
		return states
	}
	unset := w.logic.IsTrue(w.paths.Of(cell).Deref()).Not()
	return each(states, func(s State) State { s.Facts = s.Facts.With(unset, cond.Assigned); return s })
}

func (w *walker) store(store *ssa.Store, states []State) []State {
	variable := w.paths.Of(store.Addr)
	if !w.isOnlyNamed(store, variable) {
		states = w.lendAll(states, store, store.Val)
	}
	if access.IsAggregate(store.Val.Type()) {
		states = w.overwrite(store, variable, states)
	}
	if root := variable.Root; variable.IsRoot() && root.Kind == access.Local && root.Func != w.fn {
		w.assigns(variable)
	}
	var learn func(State) []cond.Fact
	if !access.IsAggregate(store.Val.Type()) && (variable.IsRoot() || !w.paths.IsFresh(variable)) && variable.Exact() {
		value := w.paths.Of(store.Val)
		learn = func(s State) []cond.Fact { return w.logic.About(s.Facts, value, variable.Deref()) }
	}
	affected := func(s State) bool {
		return learn != nil || slices.ContainsFunc(s.Facts, func(k cond.Known) bool { return k.Reads(variable) })
	}
	if !slices.ContainsFunc(states, affected) {
		return states
	}
	states = slices.Clone(states)
	for i, before := range states {
		states[i].Facts = before.Facts.Expire(variable)
		if learn != nil {
			for _, fact := range learn(before) {
				states[i].Facts = states[i].Facts.With(fact, cond.Assigned)
			}
		}
	}
	return states
}

// overwrite applies the assignment of a struct to the locks that lie in it. A zero value unlocks them.
func (w *walker) overwrite(store *ssa.Store, variable *access.Path, states []State) []State {
	within := func(h Hold) bool {
		return h.Path.HasPrefix(variable) && h.Path.Derefs == variable.Derefs && h.Path.Exact()
	}
	if !slices.ContainsFunc(states, func(s State) bool {
		return slices.ContainsFunc(s.Holds, within) || slices.ContainsFunc(s.freed, within)
	}) {
		return states
	}
	_, zeroes := store.Val.(*ssa.Const)
	return each(states, func(before State) State {
		s := before
		s.Holds, s.freed = without(s.Holds, within), without(s.freed, within)
		for _, hold := range slices.Concat(before.Holds, before.freed) {
			if within(hold) && zeroes && hold.Status == Held {
				s.freed = append(slices.Clip(s.freed), Hold{Lock: hold.Lock, Status: Dropped, At: store})
			} else if _, wiped := hold.At.(*ssa.Store); within(hold) && (wiped || hold.in(before.Holds)) {
				s = s.marking(hold.Lock, Unsure, store)
			}
		}
		return s
	})
}

// isOnlyNamed reports whether store merely gives its value a name, so that
// every use of the value is still seen.
func (w *walker) isOnlyNamed(store *ssa.Store, variable *access.Path) bool {
	cell, ok := store.Addr.(*ssa.Alloc)
	if !ok || !variable.IsRoot() {
		return false
	}
	_, returns := store.Block().Instrs[len(store.Block().Instrs)-1].(*ssa.Return)
	return w.paths.OnlyValue(cell) != nil || returns && !cell.Heap
}

func (w *walker) assigns(variable *access.Path) {
	if !slices.Contains(w.result.Assigns, variable) {
		w.result.Assigns = append(w.result.Assigns, variable)
	}
}

// lend gives up on the locks that value takes or releases, if it is a function that
// goes somewhere from which it may be called unseen.
func (w *walker) lend(state State, value ssa.Value, at ssa.Instruction) State {
	for _, lock := range w.changedBy(value) {
		if slices.Contains(w.released(w.calls.Evident(w.paths.Of(value))), lock) {
			state = state.marking(lock, Lent, at)
		} else {
			state = state.marking(lock, Unsure, at)
		}
	}
	return state
}

func (w *walker) lendAll(states []State, at ssa.Instruction, values ...ssa.Value) []State {
	for _, value := range values {
		if len(w.changedBy(value)) > 0 {
			states = each(states, func(s State) State { return w.lend(s, value, at) })
		}
	}
	return states
}

func (w *walker) changedBy(value ssa.Value) []summary.Lock {
	if !code.IsFunc(value.Type()) {
		return nil
	}
	return w.changed(w.calls.Evident(w.paths.Of(value)), func(summary.ChangeKind) bool { return true })
}

func handsOver(kind summary.ChangeKind) bool { return kind.Releases() || kind == summary.Take }

// released returns the locks that targets may release.
func (w *walker) released(targets []summary.Closure) []summary.Lock {
	return w.changed(targets, summary.ChangeKind.Releases)
}

func (w *walker) changed(targets []summary.Closure, match func(summary.ChangeKind) bool) (locks []summary.Lock) {
	for _, target := range w.summarised(targets) {
		for _, outcome := range target.Func.Outcomes {
			for _, change := range outcome.Changes {
				if match(change.Kind) {
					locks = append(locks, change.Bind(target.Binding, w.fn))
				}
			}
		}
	}
	return locks
}

// handOff gives up on the locks that a new goroutine releases, or takes and keeps: a mutex has no owner.
func (w *walker) handOff(states []State, spawn *ssa.Go) []State {
	for _, lock := range w.changed(w.calls.Targets(&spawn.Call), handsOver) {
		states = each(states, func(s State) State { return s.marking(lock, Unsure, spawn) })
	}
	return states
}
