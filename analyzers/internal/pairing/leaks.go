package pairing

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Leak is a path on which a function keeps a lock that it releases on others.
type Leak struct {
	held.Hold
	// Block returns, or starts the next iteration, with the lock held.
	Block *ssa.BasicBlock
	// Return is set if every path to this return statement leaks.
	Return *ssa.Return
}

// Leaks returns the paths of f that keep a lock which nothing else will release.
func (x *Index) Leaks(f *effects.Func) (leaks []Leak) {
	if len(f.Releases) == 0 && !f.ChangesLocks() {
		return nil
	}
	leaks, known := x.leaks[f]
	if !known {
		x.leaks[f] = nil // A recursive call adds nothing.
		leaks = slices.DeleteFunc(x.findLeaks(f), func(leak Leak) bool { return x.Leaked(leak.Hold) || x.mayBeInfeasible(f, leak) })
		x.leaks[f] = leaks
	}
	return leaks
}

func (x *Index) findLeaks(f *effects.Func) (leaks []Leak) {
	for _, exit := range f.Exits {
		for _, hold := range exit.Holding() {
			if x.isBalancedElsewhere(f, hold) && !x.isContract(f, exit, hold) || x.isOrphaned(f, exit, hold) {
				leaks = append(leaks, Leak{hold, exit.Return.Block(), onlyLeaks(f, exit.Return, hold)})
			}
		}
	}
	for _, lap := range f.Laps {
		if !lap.Deferred && x.isBalancedElsewhere(f, lap.Hold) && !x.isCollected(f, lap.Hold) {
			leaks = append(leaks, Leak{Hold: lap.Hold, Block: lap.Block})
		}
	}
	return leaks
}

// Leaked reports whether hold comes from a callee that keeps the lock by mistake.
func (x *Index) Leaked(hold held.Hold) bool {
	return x.comesFrom(hold, func(callee *effects.Func) bool { return len(x.Leaks(callee)) > 0 })
}

// MayBeLeaked reports whether hold comes from a callee that releases the lock on other
// paths. Unlike Leaked, it does not depend on what the callers of that function do.
func (x *Index) MayBeLeaked(hold held.Hold) bool {
	return x.comesFrom(hold, func(callee *effects.Func) bool {
		return slices.ContainsFunc(callee.Releases, func(u held.Unlock) bool { return u.Path.Class() == hold.Path.Class() && u.Match == held.Exact })
	})
}

func (x *Index) comesFrom(hold held.Hold, match func(callee *effects.Func) bool) bool {
	call, ok := hold.At.(ssa.CallInstruction)
	return ok && slices.ContainsFunc(x.graph.Targets.Targets(call.Common()), func(target summary.Closure) bool {
		callee := x.graph.Func(target.Func.Body)
		return callee != nil && match(callee)
	})
}

func (x *Index) isBalancedElsewhere(f *effects.Func, hold held.Hold) bool {
	return Releases(f, hold.Lock) && !Confused(f, hold.Path) && !Faulty(f, hold.Path) && !x.CallerReleases(f, hold.Path) && !x.IsProp(f, hold.Path)
}

// keepsForGood matches the names of functions that may mean to leave a lock held.
var keepsForGood = regexp.MustCompile(`(?i)lock|acquire|hold|begin|enter|close|stop|shut|freeze|pause|suspend|exit|quit|halt|kill|term|destroy|final|clean|^main$|^init`)

// isOrphaned reports whether f, which never releases the lock, keeps it where no one else will.
func (x *Index) isOrphaned(f *effects.Func, exit held.Exit, hold held.Hold) bool {
	if Releases(f, hold.Lock) || f.InTest || x.CallerReleases(f, hold.Path) || isReachableOutside(f, hold.Path) || x.returnsRelease(exit, hold) {
		return false
	}
	if deferred, ok := hold.At.(*ssa.Defer); ok && deferred.Call.Signature().Results().Len() == 1 {
		return true // defer lock() where defer lock()() was meant
	}
	if exit.Fails && reportsFailure(f) {
		return slices.ContainsFunc(f.Exits, func(other held.Exit) bool { return !other.Fails && x.passesOn(other, hold) })
	}
	class := hold.Path.Class()
	return hold.Path.Root.Kind != access.Local && x.released[class] && !x.handedBack[class] && !x.stray[class] && len(f.Releases) == 0 &&
		f.Body.Parent() == nil && !keepsForGood.MatchString(f.Body.Name()) && x.isDirect(hold)
}

// reportsFailure reports whether the last result of f is an error or a bool. A nil of another type may be no failure.
func reportsFailure(f *effects.Func) bool {
	last := f.Body.Signature.Results().At(len(f.Results) - 1).Type()
	return code.IsError(last) || code.IsBasic(last, types.IsBoolean)
}

// mayBeInfeasible reports whether the branch that skips the release may agree with
// earlier code for a reason that is out of view: it consults an atomic flag, ends
// a list of cases that may be complete, or repeats a test whose outcome was
// forgotten where paths met.
func (x *Index) mayBeInfeasible(f *effects.Func, leak Leak) bool {
	departure, ok := f.Departure(leak.Hold, leak.Block)
	if !ok || leak.Return != nil {
		return false
	}
	branch := code.Branch(departure.From)
	if branch == nil {
		return false
	}
	testOf := func(branch *ssa.If) cond.Test { return x.graph.Logic.IsTrue(x.graph.Paths.Of(branch.Cond)).Test }
	test := testOf(branch)
	call, called := test.X.Root.Value.(*ssa.Call)
	isCase := func(t cond.Test) bool { return !t.Less && t.Y.Root.Constant != nil }
	previous := departure.From.Idom()
	endsCases := isCase(test) && departure.To == departure.From.Succs[1] && len(departure.To.Preds) > 2 && previous != nil && code.Branch(previous) != nil && previous.Succs[1] == departure.From && isCase(testOf(code.Branch(previous)))
	return endsCases || called && stdlib.IsAtomic(call) || slices.ContainsFunc(f.Body.Blocks, func(block *ssa.BasicBlock) bool {
		earlier := code.Branch(block)
		return earlier != nil && !block.Dominates(departure.From) && testOf(earlier) == test && code.Precedes(earlier, branch)
	})
}

// passesOn reports whether exit gives the lock to a goroutine, a handle or a release function.
func (x *Index) passesOn(exit held.Exit, hold held.Hold) bool {
	return x.returnsRelease(exit, hold) || slices.ContainsFunc(exit.Outcome.Changes, func(c summary.Change) bool {
		return c.Kind == summary.MayTake && c.Path.Class() == hold.Path.Class()
	})
}

// isWrapped reports whether the exit returns something that was built from the lock or its owner.
func (x *Index) isWrapped(exit held.Exit, hold held.Hold) bool {
	for i := range exit.Return.Results {
		result := x.graph.Paths.Of(x.graph.Paths.ReturnedValue(exit.Return, i))
		if result.IsRoot() && x.graph.Paths.IsFresh(result) && slices.ContainsFunc(x.graph.Paths.Contents(result), func(c access.Content) bool {
			return c.Value != nil && hold.Path.HasPrefix(c.Value)
		}) {
			return true
		}
	}
	return false
}

func (x *Index) isDirect(hold held.Hold) bool {
	call, ok := hold.At.(*ssa.Call)
	return ok && slices.ContainsFunc(x.graph.Targets.Targets(&call.Call), func(target summary.Closure) bool { return target.Func.Modelled && len(target.Func.Outcomes) == 1 })
}

// isCollected reports whether a loop gathers locked objects to release them later.
func (x *Index) isCollected(f *effects.Func, hold held.Hold) bool {
	return x.ReleasedElsewhere(hold.Path) || slices.ContainsFunc(f.Releases, func(u held.Unlock) bool {
		return u.Path.Class() == hold.Path.Class() && u.Match != held.Exact
	})
}

// isContract reports whether returning with the lock may be what f is for.
func (x *Index) isContract(f *effects.Func, exit held.Exit, hold held.Hold) bool {
	if x.returnsRelease(exit, hold) || x.raisesFlag(exit) || (x.handedBack[hold.Path.Class()] || hold.Path.Root.Kind == access.Param && hold.Path.IsRoot()) && endsInSend(exit) || x.isWrapped(exit, hold) {
		return true
	}
	if x.handedBack[hold.Path.Class()] && x.handsOnAtTheEnd(f, exit, hold) {
		return true
	}
	free := slices.DeleteFunc(slices.Clone(f.Exits), func(other held.Exit) bool {
		return other.MayHold(func(lock summary.Lock) bool { return lock == hold.Lock })
	})
	mistakable := slices.ContainsFunc(free, func(other held.Exit) bool {
		return !held.Distinguishable(x.graph.Logic, exit.Outcome, other.Outcome)
	})
	switch {
	case (exit.Fails || x.hasReleaseFunc(hold)) && len(free) > 0:
		return false
	case x.ReleasedElsewhere(hold.Path) && (len(f.Results) > 0 && !mistakable || !releasesSameHold(f, hold) || sendsWhileHolding(f, hold)):
		return true
	case mistakable:
		return !releasesSameHold(f, hold) && len(f.Results) == 0 && len(f.Callers) == 0 && f.Body.Parent() != nil
	case len(free) == 0:
		return !isGoroutine(f)
	}
	return x.ReleasedElsewhere(hold.Path) || isReachableOutside(f, hold.Path) || f.Body.Parent() != nil && len(f.Callers) == 0
}

// handsOnAtTheEnd reports whether exit follows a call after which no path releases
// hold, although earlier ones do. That call has been given the lock to release.
func (x *Index) handsOnAtTheEnd(f *effects.Func, exit held.Exit, hold held.Hold) bool {
	return releasesSameHold(f, hold) && slices.ContainsFunc(f.Calls, func(call *effects.Call) bool {
		if call.Callee.Func.Body == nil || call.Callee.Func.ChangesLocks() || !code.Precedes(hold.At, call.At) || !code.Dominates(call.At, exit.Return) || x.isWrapped(f.Exits[len(f.Exits)-1], hold) {
			return false
		}
		return slices.ContainsFunc(f.Exits, func(other held.Exit) bool { return !other.Fails && code.Dominates(call.At, other.Return) }) &&
			!slices.ContainsFunc(f.Releases, func(u held.Unlock) bool { return u.Lock == hold.Lock && code.Reaches(call.At, u.At) })
	})
}

func (x *Index) returnsRelease(exit held.Exit, hold held.Hold) bool {
	for i := range exit.Return.Results {
		value := x.graph.Paths.Of(x.graph.Paths.ReturnedValue(exit.Return, i))
		for _, closure := range x.graph.Targets.Evident(value) {
			if closure.Func.ChangesLocks() {
				return true
			}
		}
		if value == hold.Path || value.Variable() == hold.Path.Mutex() {
			return true
		}
	}
	return false
}

// raisesFlag reports whether the exit has set a field that tells other code to release a lock.
func (x *Index) raisesFlag(exit held.Exit) bool {
	return slices.ContainsFunc(exit.Facts, func(k cond.Known) bool { return k.Source == cond.Assigned && k.True && x.flags[k.X.Class()] })
}

// hasReleaseFunc reports whether the lock came with a function to release it, which only its taker has.
func (x *Index) hasReleaseFunc(hold held.Hold) bool {
	call, ok := hold.At.(*ssa.Call)
	return ok && call.Call.Signature().Results().Len() > 0 && len(x.graph.Targets.Evident(x.graph.Paths.Result(call, 0))) > 0
}

func releasesSameHold(f *effects.Func, hold held.Hold) bool {
	return slices.ContainsFunc(f.Releases, func(u held.Unlock) bool { return u.Match == held.Exact && u.Earlier.At == hold.At })
}

// endsInSend reports whether the last thing on the way to exit is a send, which may pass the lock on.
func endsInSend(exit held.Exit) bool {
	return slices.ContainsFunc(exit.Return.Block().Instrs, func(instr ssa.Instruction) bool {
		_, sends := instr.(*ssa.Send)
		return sends
	}) || slices.ContainsFunc(exit.Facts, func(k cond.Known) bool {
		sel, ok := k.X.Root.Value.(*ssa.Select)
		arm, err := strconv.Atoi(k.Y.Root.Name)
		return ok && k.True && k.X.Root.Index == 0 && err == nil && sel.States[arm].Dir == types.SendOnly
	})
}

// sendsWhileHolding reports whether f may pass the lock on over a channel.
func sendsWhileHolding(f *effects.Func, hold held.Hold) bool {
	return slices.ContainsFunc(f.Steps, func(step held.Step) bool {
		switch step.Instr.(type) {
		case *ssa.Send, *ssa.Select, *ssa.Go:
			return step.States[0].MayHold(func(lock summary.Lock) bool { return lock == hold.Lock })
		}
		return false
	})
}

func isGoroutine(f *effects.Func) bool {
	return len(f.Callers) > 0 && !slices.ContainsFunc(f.Callers, func(call *effects.Call) bool { return call.Timing == summary.Now })
}

// isReachableOutside reports whether a caller in another package could release the lock itself.
func isReachableOutside(f *effects.Func, lock *access.Path) bool {
	if !token.IsExported(f.Body.Name()) {
		return false
	}
	if field := lock.Mutex().Step.Field; field != nil {
		return field.Embedded || token.IsExported(field.Name)
	}
	return lock.Root.Kind != access.Global || token.IsExported(access.ShortName(lock.Root.Name))
}

func onlyLeaks(f *effects.Func, ret *ssa.Return, hold held.Hold) *ssa.Return {
	for _, exit := range f.Exits {
		if exit.Return == ret && !exit.MayHold(func(lock summary.Lock) bool { return lock == hold.Lock }) {
			return nil
		}
	}
	return ret
}
