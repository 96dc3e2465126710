package effects

import (
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// An Event is an effect as one function sees it: in its own terms, with the
// locks that it holds meanwhile.
type Event struct {
	Func   *Func
	At     ssa.Instruction
	Kind   summary.EffectKind
	Path   *access.Path
	Mode   summary.Mode
	Method string
	Timing summary.Timing
	// States are those in which the event can happen. They include the locks
	// that the callee holds, as taken at At, and omit those that it has released.
	States []held.State

	// Call and Via are nil for what the instruction does by itself.
	Call *Call
	Via  *summary.Effect

	without  []*access.Path
	when     []cond.Fact    // the callee's conditions that the states leave open
	steering []*access.Path // the parameters that go into the callee's steering ones
	verb     byte           // with which fmt prints the operand at hand
}

// Events visits the events of f whose kind matches and that happen at an
// instruction for whose states want returns true.
func (g *Graph) Events(f *Func, match func(*summary.Effect) bool, want func([]held.State) bool) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for _, event := range f.own {
			if want(event.States) && match(&summary.Effect{Kind: event.Kind, Path: event.Path}) && !yield(event) {
				return
			}
		}
		for _, call := range f.Calls {
			if want(call.States) && !g.visit(call, match, yield) {
				return
			}
		}
	}
}

// EventsOf visits the events of one call whose effect matches.
func (g *Graph) EventsOf(call *Call, match func(*summary.Effect) bool) iter.Seq[Event] {
	return func(yield func(Event) bool) { g.visit(call, match, yield) }
}

func (g *Graph) visit(call *Call, match func(*summary.Effect) bool, yield func(Event) bool) bool {
	for _, effect := range call.Callee.Func.Effects {
		if match(effect) {
			if event, ok := g.bind(call, effect); ok && !yield(event) {
				return false
			}
		}
	}
	return true
}

// Always is the want of a caller that takes events whichever locks are held.
func Always([]held.State) bool { return true }

// UnderLock is the want of a caller that takes events only where a lock is certainly held.
func UnderLock(states []held.State) bool {
	return slices.ContainsFunc(states, func(s held.State) bool { return len(s.Holding()) > 0 })
}

// bind returns the event that effect is at call, unless it cannot be shown to happen there.
func (g *Graph) bind(call *Call, effect *summary.Effect) (Event, bool) {
	if call.Timing != summary.Now && !crossesGoroutines(effect) || g.Targets.IsGuess(call.At) {
		return Event{}, false
	}
	body, binding := call.Caller.Body, call.Callee.Binding
	lock := summary.Lock{Path: effect.Path, Mode: effect.Mode}.Bind(binding, body)
	event := Event{
		Func: call.Caller, At: call.At, Call: call, Via: effect,
		Kind: effect.Kind, Path: lock.Path, Mode: lock.Mode, Method: effect.Method,
		Timing: max(call.Timing, effect.Timing), States: call.States,
	}
	if effect.Kind == summary.Write && call.Callee.Func.Modelled && g.isCustomRand(event.Path) {
		return event, false
	}
	var possible bool
	if event.States, event.when, possible = g.Feasible(call, effect.When); !possible {
		return event, false
	}
	if event.steering, possible = g.steer(call, effect); !possible {
		return event, false
	}
	if effect.Timing != summary.Now {
		event.States = unlocked(event.States)
	}
	if len(effect.Without)+len(effect.Holding) == 0 {
		return event, true
	}
	for _, released := range effect.Without {
		event.without = append(event.without, lockName(binding.Apply(released), call.Caller))
	}
	if effect.Kind == summary.Acquire && slices.Contains(effect.Without, effect.Path.Anonymous()) && !slices.Contains(event.without, lockName(event.Path, call.Caller)) {
		event.without = append(event.without, event.Path) // The caller knows it by another name than the callee that let go of it.
	}
	event.States = slices.Clone(event.States)
	for i, state := range event.States {
		state = state.Releasing(event.without)
		for _, inner := range effect.Holding {
			hold := held.Hold{Lock: inner.Bind(binding, body), At: call.At}
			if !hold.Path.Exact() {
				hold.Status = held.Unsure
			}
			state = state.Adding(hold)
		}
		event.States[i] = state
	}
	return event, true
}

// isCustomRand reports whether path is a field's random generator on a source
// of the program's own. The usual reason to write one is to give it a lock.
func (g *Graph) isCustomRand(path *access.Path) bool {
	field := path.Variable().Step.Field
	return field != nil && stdlib.IsRand(path.Type()) && slices.ContainsFunc(g.Paths.ToField(field), func(store *ssa.Store) bool { return stdlib.WrapsCustomSource(store.Val) })
}

// crossesGoroutines reports whether an effect still concerns the function that
// starts the goroutine in which it happens.
func crossesGoroutines(effect *summary.Effect) bool {
	return effect.Kind == summary.Invoke || effect.Guard() != nil
}

// Feasible returns the states of call in which the callee's conditions can
// hold, and the conditions that are left for the caller's callers to decide.
func (g *Graph) Feasible(call *Call, when []cond.Fact) (states []held.State, open []cond.Fact, possible bool) {
	states = call.States
	for _, condition := range when {
		fact := g.Logic.Bind(condition, call.Callee.Binding)
		refutes := func(s held.State) bool { return g.Logic.Check(s.Facts, fact).Refuted() }
		if slices.ContainsFunc(states, refutes) {
			if states = slices.DeleteFunc(slices.Clone(states), refutes); len(states) == 0 {
				return nil, nil, false
			}
		}
		switch {
		case g.Logic.Check(states[0].Facts, fact).Decided:
		case condition.True && condition.X.IsRoot() && condition.X.Root.Kind == access.Param && (condition.Y == g.Paths.Nil() || condition.Y.Root.Kind == access.Global) && (holdsAny(states) || !fact.X.IsRoot()):
			return nil, nil, false // What a callee does for no argument, or for one particular one, a caller that passes another avoids.
		case fact.VisibleOutside(call.Caller.Body):
			open = append(open, fact)
		case condition.IsFlag() && holdsAny(states):
			return nil, nil, false // The flag may well say whether the lock is held.
		}
	}
	return states, open, true
}

// Conditions returns what must hold on entry to the event's function for it to happen.
func (e Event) Conditions() []cond.Fact { return Conditions(e.Func, e.States, e.when) }

// Conditions returns open and what every state has tested of f's parameters.
// Flags come first, and the list is kept short.
func Conditions(f *Func, states []held.State, open []cond.Fact) []cond.Fact {
	const maxConditions = 4
	facts := slices.Clip(open)
	for _, known := range slices.Backward(unlocked(states)[0].Facts) {
		if known.Source != cond.Assigned && known.VisibleOutside(f.Body) && !slices.Contains(facts, known.Fact) {
			facts = append(facts, known.Fact)
		}
	}
	if len(facts) <= maxConditions {
		return facts
	}
	rank := func(fact cond.Fact) int {
		if fact.IsFlag() {
			return -1
		}
		return int(fact.X.Derefs)
	}
	slices.SortStableFunc(facts, func(a, b cond.Fact) int { return rank(a) - rank(b) })
	return facts[:maxConditions]
}

// Effect returns the event as the first link of its chain of calls.
func (e Event) Effect() *summary.Effect {
	effect := &summary.Effect{At: e.At, Via: e.Via, Kind: e.Kind, Path: e.Path, Mode: e.Mode}
	if e.Call != nil {
		effect.Callee = e.Call.Callee.Func
	}
	return effect
}

// Guard returns the lock that is held during the event if it is always the same single one.
func (e Event) Guard() (guard held.Hold, ok bool) {
	for _, state := range e.States {
		if len(state.Holds) != 1 || state.Holds[0].Status != held.Held || ok && state.Holds[0].Lock != guard.Lock {
			return held.Hold{}, false
		}
		guard, ok = state.Holds[0], true
	}
	return guard, ok
}

// Holding returns the locks that are held in every state of the event.
func (e Event) Holding() []held.Hold {
	return slices.DeleteFunc(slices.Clone(e.States[0].Holding()), func(hold held.Hold) bool {
		return slices.ContainsFunc(e.States[1:], func(s held.State) bool {
			return !s.MayHold(func(lock summary.Lock) bool { return lock == hold.Lock })
		})
	})
}

// Plain reports whether the calls below the event's instruction are direct enough to rely on.
func (e Event) Plain() bool { return e.Via == nil || e.Via.Doubt.Plain() }

// Retakes reports whether the event takes back a lock that the callee, or the function that defers it, let go of for a while.
func (e Event) Retakes() bool {
	_, deferred := e.At.(*ssa.Defer)
	return slices.Contains(e.without, lockName(e.Path, e.Func)) ||
		deferred && slices.ContainsFunc(e.States[0].Holds, func(h held.Hold) bool { return h.Path == e.Path && h.Status == held.Dropped })
}
