package guards

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// conflict reports whether the two uses can run at once, and one of them writes.
func (x *Index) conflict(exposure Exposure, other Use, promised bool) bool {
	theirLocks := x.Held(other.Func, other.States)
	excluded := slices.ContainsFunc(x.Held(exposure.Func, exposure.States), func(lock summary.Lock) bool {
		return lock.Mode == summary.Exclusive && callers.HasClass(theirLocks, lock.Path)
	})
	if excluded || x.OnlyInitialises(other.Func) || x.IsDead(other.Func) || !other.Write && !exposure.Write || x.startsAfter(exposure, other) || x.startsOther(exposure, other) || x.isAwaited(exposure, other) {
		return false
	}
	ours, theirs := x.Threads(exposure.Entry), x.Threads(other.Func)
	if !theirs.Many && !theirs.API && x.AreAlternatives(exposure.Entry, theirs.Entry) {
		return false
	}
	// A constructor may put defaults into a map that its users go on filling.
	isDefault := other.Path.Step.Kind == access.Entries && slices.ContainsFunc(x.Callers(other.Func), func(call *effects.Call) bool { return callers.IsConstructor(call.Caller) })
	if !isDefault && x.OnlyConstructs(other.Func) || callers.Prepares(other.Func) {
		return false
	}
	if theirs.Entry != nil && !theirs.API && theirs.Entry != exposure.Entry && x.Awaits(exposure.Func, theirs.Entry) {
		return false
	}
	if ours.Entry == nil && theirs.Entry != nil && x.fills(exposure) && x.hasUnlockedPhase(exposure, theirs.Entry) {
		return false
	}
	isStepOfOne := other.Func == exposure.Func && theirs.Entry != nil && !theirs.Many // It may be exported all the same.
	if !isStepOfOne && !x.isOwnWrite(exposure, other) && (ours.Overlaps(theirs) || promised && ours.API && theirs.API) {
		return true
	}
	_, twice := x.Overlapping(exposure.Entry, exposure.Shared, false)
	return twice && theirs.Entry == exposure.Entry
}

// fills reports whether the function of exposure puts something into the variable.
func (x *Index) fills(exposure Exposure) bool {
	return !deletes(exposure.Use) && (exposure.Write || x.Assigns(exposure.Func, exposure.Path))
}

// hasUnlockedPhase reports whether what starts the goroutine in entry uses the variable without a lock too. Until then it is being filled.
func (x *Index) hasUnlockedPhase(exposure Exposure, entry *effects.Func) bool {
	return slices.ContainsFunc(x.usesOf(exposure.Path), func(use Use) bool {
		return use.Func != exposure.Func && use.Func != entry && len(x.Held(use.Func, use.States)) == 0 && x.LeadsTo(use.Func, entry, summary.Parallel)
	})
}

// startsAfter reports whether the goroutine of exposure starts only once other is done.
func (x *Index) startsAfter(exposure Exposure, other Use) bool {
	return slices.ContainsFunc(x.Callers(exposure.Entry), func(call *effects.Call) bool {
		if call.Timing == summary.Now {
			return false
		}
		// A function that adds one entry and starts a goroutine for it is called again for the next.
		prepares := x.runsOnlyBefore(other, call) && (other.Path.Step.Kind != access.Entries || fillsInBulk(other))
		return prepares || x.isJoinedBefore(other.Func, call)
	})
}

// runsOnlyBefore reports whether use comes before start in the same function, or in a helper that is called only there.
func (x *Index) runsOnlyBefore(use Use, start *effects.Call) bool {
	isBefore := func(f *effects.Func, at ssa.Instruction) bool {
		return f == start.Caller && code.LeadsTo(at, start.At)
	}
	calls := x.Callers(use.Func)
	return isBefore(use.Func, use.At) || len(calls) == 1 && !x.IsExported(use.Func) && calls[0].Timing == summary.Now && isBefore(calls[0].Caller, calls[0].At)
}

// startsOther reports whether the function of exposure, or a caller that its goroutine runs once, goes on to start the goroutine of other.
func (x *Index) startsOther(exposure Exposure, other Use) bool {
	if x.GoesOnToStart(exposure.Func, exposure.At, other.Func) {
		return true
	}
	threads := x.Threads(exposure.Entry)
	repeats := slices.ContainsFunc(exposure.Calls, func(call *effects.Call) bool { return call.Caller.InLoop(call.At, nil) })
	return threads.Entry == exposure.Entry && !threads.Many && !repeats && slices.ContainsFunc(exposure.Calls, func(call *effects.Call) bool {
		return call.Timing == summary.Now && x.GoesOnToStart(call.Caller, call.At, other.Func)
	})
}

// isAwaited reports whether the function of exposure goes on to raise a flag, once, that the other's function has looked at first.
func (x *Index) isAwaited(exposure Exposure, other Use) bool {
	return slices.ContainsFunc(exposure.Func.Steps, func(step held.Step) bool {
		flag := x.Raised(step.Instr)
		return flag != nil && code.Reaches(exposure.At, step.Instr) && !exposure.Func.InLoop(step.Instr, nil) && slices.ContainsFunc(x.usesOf(flag), func(test Use) bool {
			return !test.Write && code.Dominates(test.At, other.At)
		})
	})
}

// isJoinedBefore reports whether the function that makes call has by then waited for the goroutine that runs f.
func (x *Index) isJoinedBefore(f *effects.Func, call *effects.Call) bool {
	if threads := x.Threads(f); threads.Entry != nil && !threads.API {
		f = threads.Entry
	}
	starts := x.Callers(f)
	return len(starts) > 0 && !slices.ContainsFunc(starts, func(start *effects.Call) bool {
		return start.Caller != call.Caller || code.Reaches(call.At, start.At) || start.Timing != summary.Now && !call.Caller.JoinsBetween(start.At, call.At)
	})
}

// isOwnWrite reports whether a goroutine that reads without the lock is the only one that makes write.
func (x *Index) isOwnWrite(read Exposure, write Use) bool {
	if threads := x.Threads(read.Entry); read.Write || threads.Entry != read.Entry || threads.Many {
		return false
	}
	return x.LeadsTo(read.Entry, write.Func, summary.Now) && !x.Threads(write.Func).Many
}
