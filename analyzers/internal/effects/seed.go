package effects

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// seedStep records what one instruction does by itself.
func (g *Graph) seedStep(f *Func, step held.Step) {
	event := Event{Func: f, At: step.Instr, States: step.States}
	switch instr := step.Instr.(type) {
	case *ssa.Store:
		variable := g.Paths.Of(instr.Addr)
		g.occurs(event, summary.Write, variable)
		if field := variable.Step.Field; field != nil && stdlib.IsPumped(field) {
			event.Timing = summary.Later
			g.derive(event, g.Targets.Method(g.Paths.Of(instr.Val), "Write"))
		}
	case *ssa.MapUpdate:
		if !g.isJustCloned(instr) {
			g.occurs(event, summary.Write, g.Paths.Of(instr.Map).Entries())
		}
	case *ssa.Send:
		g.occurs(event, summary.Send, g.Paths.Of(instr.Chan))
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			g.occurs(event, summary.Receive, g.Paths.Of(instr.X))
		}
	case *ssa.Select:
		if arm := awaited(instr); arm != nil && arm.Dir == types.SendOnly {
			g.occurs(event, summary.Send, g.Paths.Of(arm.Chan))
		} else if arm != nil {
			g.occurs(event, summary.Receive, g.Paths.Of(arm.Chan))
		}
	case ssa.CallInstruction:
		g.seedCall(event, instr)
	}
}

func (g *Graph) occurs(event Event, kind summary.EffectKind, path *access.Path) {
	if kind == summary.Write && path.Root.Func == event.Func.Body && g.Paths.IsFresh(path) && !holdsAny(event.States) {
		return // Most stores build a new value.
	}
	if kind == summary.Write && slices.ContainsFunc(event.States[0].Facts, isElected) {
		return
	}
	if slices.ContainsFunc(event.States[0].Facts, func(k cond.Known) bool {
		return k.Source == cond.Tested && k.True && k.Y == g.Paths.Nil() && path.Step.Kind == access.Select && path.Object() == k.X
	}) {
		return // It can only panic.
	}
	event.Kind, event.Path = kind, path
	event.Func.own = append(event.Func.own, event)
	g.lift(event)
}

// isJustCloned reports whether update changes a copy that its function has put in the map's place. That assignment is the write.
func (g *Graph) isJustCloned(update *ssa.MapUpdate) bool {
	variable := g.Paths.Of(update.Map).Variable()
	return slices.ContainsFunc(g.Paths.Assignments(update.Parent(), variable), func(store *ssa.Store) bool {
		return g.Paths.Of(store.Addr) == variable && code.CallsAny(store.Val, "Clone") && code.Dominates(store, update)
	})
}

// isElected reports whether a goroutine has won an atomic race, or was the one to
// bring an atomic count to some value, and so runs alone.
func isElected(known cond.Known) bool {
	call, ok := known.X.Root.Value.(*ssa.Call)
	if !ok || !known.True || call.Call.StaticCallee() == nil {
		return false
	}
	name := call.Call.StaticCallee().Name()
	return strings.HasPrefix(name, "CompareAndSwap") || stdlib.IsAtomic(call) && strings.HasPrefix(name, "Add") && !known.Less
}

func holdsAny(states []held.State) bool { return len(states) > 1 || len(states[0].Holds) > 0 }

func (g *Graph) seedCall(event Event, call ssa.CallInstruction) {
	common := call.Common()
	if _, spawns := call.(*ssa.Go); spawns {
		event.Timing = summary.Later
	}
	switch code.Builtin(common) {
	case "":
	case "delete", "clear":
		g.occurs(event, summary.Write, g.Paths.Of(common.Args[0]).Entries())
		return
	default:
		return
	}
	targets := g.Targets.Targets(common)
	for _, target := range targets {
		g.addCall(event.calling(target))
	}
	if len(targets) > 0 {
		return
	}
	if value := g.Paths.Of(common.Value); value.IsRoot() && value.Root.Kind == access.Param && !g.isOverdue(event, common.Value) {
		if common.IsInvoke() {
			event.Method = common.Method.Name()
		}
		g.occurs(event, summary.Invoke, value)
	}
	if len(common.Args) == 1 && isLoopBody(common.Args[0]) {
		g.derive(event, g.Targets.Evident(g.Paths.Of(common.Args[0])))
	}
}

// isOverdue reports whether a scheduler, which keeps callback to run it after a delay, runs it at once on some path.
func (g *Graph) isOverdue(event Event, callback ssa.Value) bool {
	delay := func(param *ssa.Parameter) bool { return code.Is(param.Type(), "time", "Duration") }
	keeps := func(user ssa.Instruction) bool {
		store, ok := user.(*ssa.Store)
		return ok && g.Paths.Of(store.Addr).Owner() != nil
	}
	return event.Timing == summary.Now && slices.ContainsFunc(event.Func.Body.Params, delay) && slices.ContainsFunc(code.Users(callback), keeps) &&
		g.wayTo(event.Func, event.At.Block()).branched
}

// isLoopBody reports whether value is the body of a range-over-func loop.
func isLoopBody(value ssa.Value) bool {
	closure, ok := value.(*ssa.MakeClosure)
	return ok && closure.Fn.(*ssa.Function).Synthetic == "range-over-func yield"
}

// awaited returns the one arm that a select is waiting for, if its other arms
// only listen for shutdown.
func awaited(sel *ssa.Select) (arm *ssa.SelectState) {
	for _, state := range sel.States {
		if !sel.Blocking || arm != nil && !isShutdown(state) {
			return nil
		}
		if !isShutdown(state) {
			arm = state
		}
	}
	return arm
}

func isShutdown(arm *ssa.SelectState) bool { return arm.Dir == types.RecvOnly && IsSignal(arm.Chan) }

// IsSignal reports whether channel carries no data.
func IsSignal(channel ssa.Value) bool {
	typ, ok := channel.Type().Underlying().(*types.Chan)
	if !ok {
		return false
	}
	element, ok := typ.Elem().Underlying().(*types.Struct)
	return ok && element.NumFields() == 0
}
