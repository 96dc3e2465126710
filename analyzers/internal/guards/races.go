package guards

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Race is a use without the guard, and one with it that can run at the same time.
type Race struct {
	Exposure
	Other Use
}

const (
	// A guard is inferred from minAgreement functions that hold it for each one that does not.
	minAgreement = 2
	// From minPromise on, two callers of the API count as concurrent.
	minPromise = 4
	// With more than maxExceptions, going without the lock is a convention and not a slip.
	maxExceptions = 2
)

// Races returns the uses of datum that can be shown to race with those that hold its guard.
func (x *Index) Races(datum *Datum, guard Guard) (races []Race) {
	if x.isLeftToCallers(guard) || !guard.Declared && x.isMinority(guard) {
		return nil
	}
	agreeing := Functions(guard.Locked)
	changing := slices.ContainsFunc(datum.Uses, x.updatesInPlace)
	if !changing && !guard.Declared && Functions(guard.Others) > 1 {
		return nil
	}
	// An object's map may fill for as long as the object lives, whatever the method is called.
	if (datum.Class.Root.Kind == access.Global || datum.Class.Step.Kind != access.Entries) && !slices.ContainsFunc(guard.Locked, func(use Use) bool { return x.changes(use) && !isSetUp(use.Func) }) {
		return nil
	}
	needed := minAgreement
	isMap := datum.Class.Step.Kind == access.Entries
	if isMap || datum.Class.Root.Kind == access.Local || slices.ContainsFunc(guard.Others, func(use Use) bool { return isFirstCheck(use, guard) }) {
		needed = 1
	}
	var exposures []Exposure
	exceptions := map[*effects.Func]bool{}
	for _, use := range slices.Concat(writes(guard.Others), reads(guard.Others)) {
		if exposure, ok := x.expose(use, datum, guard); ok {
			exposures, exceptions[use.Func] = append(exposures, exposure), true
		}
		if !guard.Declared && (len(exceptions) > maxExceptions || agreeing < needed*len(exceptions)) {
			return nil
		}
	}
	for _, exposure := range exposures {
		// The likeliest partner of a race goes first, because it is the one that is shown.
		partners := slices.Clone(guard.Locked)
		slices.SortStableFunc(partners, func(a, b Use) int { return x.rarity(a, exposure) - x.rarity(b, exposure) })
		promised := x.isPromised(exposure, guard, agreeing/len(exceptions))
		i := slices.IndexFunc(partners, func(other Use) bool { return x.conflict(exposure, other, promised) })
		checkedBefore := !changing && slices.ContainsFunc(guard.Locked, func(other Use) bool { return code.Dominates(other.At, exposure.At) })
		if i >= 0 && !checkedBefore && !x.isSettled(exposure, guard) && (guard.Declared || x.isEvident(exposure, guard, changing)) && !x.isAcknowledged(exposure.At) {
			races = append(races, Race{exposure, partners[i]})
		}
	}
	return races
}

// isSettled reports whether exposure reads what no one else can be changing: its own
// function makes every write, or has raised a flag under the guard to end them.
func (x *Index) isSettled(exposure Exposure, guard Guard) bool {
	f := exposure.Func
	if exposure.Write || stdlib.IsHandler(f.Body.Signature) {
		return false
	}
	if !x.IsExported(f) && !slices.ContainsFunc(writes(guard.Locked), func(write Use) bool { return write.Func != f }) && !isFirstCheck(exposure.Use, guard) {
		return true
	}
	return slices.ContainsFunc(f.Steps, func(step held.Step) bool {
		flag := x.Raised(step.Instr)
		return flag != nil && flag.Owner() == exposure.Path.Owner() && code.Dominates(step.Instr, exposure.At) && callers.HasClass(x.Held(f, step.States), guard.Class)
	})
}

// isMinority reports whether more functions go without the guard than hold it, those that set up and tear down aside.
func (x *Index) isMinority(guard Guard) bool {
	running := slices.DeleteFunc(slices.Clone(guard.Others), func(use Use) bool { return isSetUp(use.Func) || isTearDown(use.Func) })
	return Functions(running) > Functions(guard.Locked)
}

// isLeftToCallers reports whether other packages can take the guard, and the
// methods of its owner mostly rely on their callers to.
func (x *Index) isLeftToCallers(guard Guard) bool {
	lockingItself := slices.DeleteFunc(slices.Clone(guard.Locked), func(use Use) bool { return !effects.UnderLock(use.States) })
	return token.IsExported(variableName(guard.Class)) && 2*Functions(lockingItself) <= Functions(guard.Locked)
}

// isEvident reports whether a race on this kind of use is a bug wherever it is
// found. For a map it is. Other variables are often used without their lock at
// moments that some protocol makes safe, so only the plainest cases count.
func (x *Index) isEvident(exposure Exposure, guard Guard, changing bool) bool {
	f, written := exposure.Func, writes(guard.Locked)
	switch {
	case exposure.Path.Step.Kind == access.Entries:
		return exposure.Write || !isPartOfAnother(exposure.Path.Variable())
	case exposure.Path.Class().Root.Kind == access.Global && x.Source.Types.Name() == "main" && x.Threads(f).Entry == nil:
		return false // A program sets its globals up before it starts anything.
	case x.clears(exposure.Use) && (x.Threads(f).Entry != nil || len(exposure.Calls) > 0):
		return false // That is how a round of work begins, before its workers do.
	case x.initialises(exposure.Use):
		return false
	case len(written) == 0: // The variable holds a guarded map.
		return exposure.Write && x.isRepeated(exposure.Use)
	case isFirstCheck(exposure.Use, guard):
		return x.Threads(f).Many
	case exposure.Path.Root.Func == f.Body && (exposure.Path.Root.Kind == access.Local || f.Body.Parent() != nil):
		return false // It may have been handed this object for its sole use.
	case exposure.Path.Class().Root.Kind == access.Local:
		return exposure.Write && changing
	case !exposure.Write && !stdlib.IsHandler(f.Body.Signature) && slices.ContainsFunc(written, func(write Use) bool { return write.Func == f }):
		return false // The only writer may read at any time.
	case isPartOfAnother(exposure.Path) || x.takesTurns(exposure, written):
		return false
	case slices.ContainsFunc(written, func(write Use) bool { return write.Func.ChangesLocks() && len(write.Func.Releases) == 0 }):
		return false // It says who has the lock, so waiting for the lock to read it would be pointless.
	case changing:
		isStarted := x.Threads(exposure.Entry).Entry == exposure.Entry
		return len(exposure.Calls) == 0 || len(exposure.Calls) == 1 && isStarted && (f.Body.Parent() != nil || x.IsCalledHolding(f, guard.Class))
	}
	if basic, ok := exposure.Path.Type().(*types.Basic); ok && basic.Kind() == types.Bool && x.Threads(f).Entry == f && f.InLoop(exposure.At, nil) {
		return !exposure.Write // A goroutine polls a flag, so it expects the flag to change.
	}
	isAccessor := len(exposure.Calls) == 0 && len(f.Calls) == 0 && x.Threads(f).API
	return isAccessor && (Functions(written) > 1 || exposure.Write && x.IsExported(written[0].Func) || x.isRepeated(written[0]))
}

// takesTurns reports whether the goroutine of exposure is started by a function that waits for it and then makes one of the writes.
func (x *Index) takesTurns(exposure Exposure, writes []Use) bool {
	return slices.ContainsFunc(x.Callers(exposure.Entry), func(start *effects.Call) bool {
		return start.Timing != summary.Now && slices.ContainsFunc(writes, func(write Use) bool {
			return write.Func == start.Caller && code.Reaches(start.At, write.At) && write.Func.FollowsWait(write.At)
		})
	})
}

// isPartOfAnother reports whether variable is reached through another object, which may have it in its sole care.
func isPartOfAnother(variable *access.Path) bool {
	return variable.Owner() != nil && variable.Root.Kind == access.Param && variable.Owner().Derefs > 0 && !variable.IsElement()
}

// isPromised reports whether a type promises to be safe for concurrent callers,
// so that any two of them may overlap. It does by a comment, or by locking a
// map nearly everywhere. Globals promise nothing: programs use them in phases.
func (x *Index) isPromised(exposure Exposure, guard Guard, agreement int) bool {
	switch {
	case exposure.Path.Class().Root.Kind != access.Unknown:
		return false
	case exposure.Path.Step.Kind == access.Entries:
		return guard.Declared || agreement >= minPromise || exposure.Write && agreement > minAgreement
	}
	if exposure.Write && x.updatesInPlace(exposure.Use) && agreement >= minPromise {
		return true
	}
	// If all the writes are internal steps, one goroutine may make them and read without the lock.
	return guard.Declared && (exposure.Write || slices.ContainsFunc(writes(guard.Locked), func(write Use) bool { return x.IsExported(write.Func) }))
}

// isFirstCheck reports whether use is the unlocked half of double-checked locking.
func isFirstCheck(use Use, guard Guard) bool {
	return !use.Write && !isStoredAway(use.At) && slices.ContainsFunc(guard.Locked, func(write Use) bool { return write.Write && code.Dominates(use.At, write.At) }) &&
		slices.ContainsFunc(guard.Locked, func(read Use) bool { return !read.Write && code.Dominates(use.At, read.At) })
}

// isStoredAway reports whether the value that read yields is only copied somewhere, and not tested.
func isStoredAway(read ssa.Instruction) bool {
	value, ok := read.(ssa.Value)
	return ok && !slices.ContainsFunc(code.Users(value), func(user ssa.Instruction) bool {
		_, stores := user.(*ssa.Store)
		return !stores
	})
}

func reads(uses []Use) []Use {
	return slices.DeleteFunc(slices.Clone(uses), func(use Use) bool { return use.Write })
}

func writes(uses []Use) []Use {
	return slices.DeleteFunc(slices.Clone(uses), func(use Use) bool { return !use.Write })
}

// updatesInPlace reports whether use changes a container, or assigns a value
// computed from the old one. Such state changes for as long as the program runs.
func (x *Index) updatesInPlace(use Use) bool {
	store, assigns := use.At.(*ssa.Store)
	if !use.Write || !assigns {
		return use.Write && !use.Foreign
	}
	var from ssa.Value
	switch value := store.Val.(type) {
	case *ssa.BinOp:
		from = value.X
	case *ssa.Slice:
		from = value.X
	case *ssa.Call:
		if len(value.Call.Args) > 0 {
			from = value.Call.Args[0]
		}
	}
	return from != nil && x.Paths.Of(from).Variable() == use.Path
}

// initialises reports whether use is the one place where a field's container is made.
func (x *Index) initialises(use Use) bool {
	makes := func(store *ssa.Store) bool {
		switch store.Val.(type) {
		case *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
			return !x.Source.InTest(store.Pos())
		}
		return false
	}
	store, ok := use.At.(*ssa.Store)
	return ok && makes(store) && use.Path.Step.Field != nil &&
		!slices.ContainsFunc(x.Paths.ToField(use.Path.Step.Field), func(other *ssa.Store) bool { return other != store && makes(other) })
}

// clears reports whether use assigns a zero value.
func (x *Index) clears(use Use) bool {
	store, ok := use.At.(*ssa.Store)
	return ok && slices.Contains([]string{"nil", "0"}, x.Paths.Of(store.Val).Root.Name) && x.Paths.Of(store.Val).Root.Kind == access.Const
}

// isRepeated reports whether a goroutine of the package makes the write over and over.
func (x *Index) isRepeated(write Use) bool {
	threads := x.Threads(write.Func)
	return threads.Entry != nil && (threads.Many || write.Func.InLoop(write.At, nil) ||
		slices.ContainsFunc(x.Callers(write.Func), func(call *effects.Call) bool { return call.Caller.InLoop(call.At, nil) }))
}

// excuses returns the test for locks that can stand in for the guard: one that
// every write holds too, and one that may be the guard under another name.
func (x *Index) excuses(datum *Datum, guard Guard) func(summary.Lock) bool {
	return func(lock summary.Lock) bool {
		unnamed := lock.Path.Owner() == nil && lock.Path.Root.Kind != access.Global
		indirect := guard.Class.Step.Kind == access.Deref || lock.Path.Step.Kind == access.Deref
		return lock.Path == guard.Class || unnamed || indirect || !slices.ContainsFunc(datum.Uses, func(use Use) bool {
			return use.Write && !callers.HasClass(x.Held(use.Func, use.States), lock.Path)
		})
	}
}
