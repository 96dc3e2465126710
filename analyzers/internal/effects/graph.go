// Package effects answers "what does this function do, callees included?". It
// spreads each effect from the function that has it to that function's
// callers, and follows callbacks back down to the functions that they are.
package effects

import (
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/calls"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/source"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Graph is one package's call graph, with the locks held at each call.
type Graph struct {
	Source  *source.Package
	Paths   *access.Resolver
	Targets *calls.Resolver
	Logic   cond.Logic
	Funcs   []*Func

	funcs   map[*ssa.Function]*Func
	work    []work
	derived map[derivedKey]bool
}

// A Func is a function of the package.
type Func struct {
	*held.Flow
	Calls   []*Call
	Callers []*Call
	InTest  bool

	own    []Event
	known  map[effectKey][]*summary.Effect
	counts map[quota]int
	// spread counts the Effects that callers have been given.
	spread int

	loops     *loops
	lastExit  *ssa.BasicBlock
	ways      []way // by block
	returning []bool
	joining   []held.Step
	// complete is set once no more effects can arrive.
	complete bool
}

// A Call is one function running because of one instruction: called by it, or
// called back by the function that it calls.
type Call struct {
	Caller *Func
	At     ssa.Instruction
	Callee summary.Closure
	Timing summary.Timing
	States []held.State
	// Spawner has the states of the function that starts a goroutine, whose own States hold only what that goroutine takes.
	Spawner []held.State
	// Through is the function that calls back, or nil.
	Through *summary.Func
}

// work is an effect that has yet to be applied to a call.
type work struct {
	call   *Call
	effect *summary.Effect
}

// Build computes the effects of every function in flows.
func Build(pkg *source.Package, targets *calls.Resolver, flows []*held.Flow) *Graph {
	g := &Graph{
		Source: pkg, Paths: targets.Paths, Targets: targets, Logic: cond.Logic{Paths: targets.Paths},
		funcs: make(map[*ssa.Function]*Func, len(flows)), derived: map[derivedKey]bool{},
	}
	for _, flow := range flows {
		f := &Func{Flow: flow, InTest: pkg.InTest(flow.Body.Pos())}
		g.Funcs = append(g.Funcs, f)
		g.funcs[flow.Body] = f
	}
	for f := range g.All() {
		for _, step := range f.Steps {
			g.seedStep(f, step)
		}
	}
	g.propagate()
	for _, f := range g.Funcs {
		f.complete, f.known, f.counts = true, nil, nil
	}
	return g
}

// All yields the Funcs. An internal error in the loop names the function at hand.
func (g *Graph) All() iter.Seq[*Func] {
	return func(yield func(*Func) bool) {
		var current *Func
		defer source.BlameCurrent(func() *ssa.Function { return current.Body })
		for _, current = range g.Funcs {
			if !yield(current) {
				return
			}
		}
	}
}

// Func returns the graph's node for a body, or nil.
func (g *Graph) Func(body *ssa.Function) *Func { return g.funcs[body] }

func (g *Graph) addCall(call *Call) {
	call.Caller.Calls = append(call.Caller.Calls, call)
	effects := call.Callee.Func.Effects
	if callee := g.funcs[call.Callee.Func.Body]; callee != nil {
		callee.Callers = append(callee.Callers, call)
		effects = effects[:callee.spread]
	}
	for _, effect := range effects {
		g.work = append(g.work, work{call, effect})
	}
}

// unlocked returns states as a new goroutine sees them.
func unlocked(states []held.State) []held.State {
	state := held.State{Facts: states[0].Facts}
	for _, other := range states[1:] {
		state.Facts = state.Facts.Intersect(other.Facts)
	}
	return []held.State{state}
}

// propagate works in rounds, so that each effect is first found by its shortest chain of calls.
func (g *Graph) propagate() {
	for grown := g.Funcs; len(grown) > 0 || len(g.work) > 0; {
		grown = g.round(grown)
	}
}

func (g *Graph) round(grown []*Func) (next []*Func) {
	var current *Func
	defer source.BlameCurrent(func() *ssa.Function { return current.Body })
	queued := map[*Func]bool{}
	apply := func(call *Call, effect *summary.Effect) {
		if current = call.Caller; g.apply(call, effect) && !queued[current] {
			queued[current] = true
			next = append(next, current)
		}
	}
	pending := g.work
	g.work = nil
	fresh := make([][]*summary.Effect, len(grown))
	callers := make([][]*Call, len(grown))
	for i, f := range grown {
		fresh[i], callers[i], f.spread = f.Effects[f.spread:], f.Callers, len(f.Effects)
	}
	for _, w := range pending {
		apply(w.call, w.effect)
	}
	for i := range grown {
		for _, call := range callers[i] {
			for _, effect := range fresh[i] {
				apply(call, effect)
			}
		}
	}
	return next
}

// apply gives the caller one effect of its callee, and reports whether that was news.
func (g *Graph) apply(call *Call, effect *summary.Effect) bool {
	callsBack := effect.Kind == summary.Invoke || effect.Kind == summary.Format || effect.Kind == summary.Stream
	if !callsBack && !call.Caller.wants(call, effect) {
		return false
	}
	event, ok := g.bind(call, effect)
	if !ok || callsBack && g.callBack(event) {
		return false
	}
	return g.lift(event)
}
