package guards

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/effects"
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
	// With more than maxExceptions, going without the lock is a convention and not a slip.
	maxExceptions = 2
)

// Races returns the uses of datum that can be shown to race with those that hold its guard.
func (x *Index) Races(datum *Datum, guard Guard) (races []Race) {
	evolves := guard.Declared || slices.ContainsFunc(guard.Locked, x.updatesInPlace)
	if !evolves && Functions(guard.Others) > 1 {
		return nil
	}
	var exposed []Use
	for _, use := range guard.Others {
		if datum.Class.Step.Kind == access.Entries && !use.Write && x.Replaces(use.Func, use.Path) {
			continue
		}
		exposure, ok := x.Expose(use, x.excuses(datum, guard))
		if !ok {
			continue
		}
		exposed = append(exposed, use)
		// A variable that is only ever assigned is often set once, at a safe moment.
		// Only a plain accessor, among many that lock, is evidently wrong.
		if !evolves && (len(exposure.Calls) > 0 || !x.Threads(use.Func).API || Functions(writes(guard.Locked)) < 2 && !x.isRepeated(writes(guard.Locked)[0])) {
			continue
		}
		if i := slices.IndexFunc(guard.Locked, func(other Use) bool { return x.conflict(exposure, other) }); i >= 0 {
			races = append(races, Race{exposure, guard.Locked[i]})
		}
	}
	if exceptions := Functions(exposed); !guard.Declared && (exceptions > maxExceptions || Functions(guard.Locked) < minAgreement*exceptions) {
		return nil
	}
	return races
}

func writes(uses []Use) []Use {
	return slices.DeleteFunc(slices.Clone(uses), func(use Use) bool { return !use.Write })
}

// updatesInPlace reports whether use changes a container, or assigns a value
// computed from the old one. Such state changes for as long as the program runs.
func (x *Index) updatesInPlace(use Use) bool {
	store, assigns := use.At.(*ssa.Store)
	if !use.Write || !assigns {
		return use.Write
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

// isRepeated reports whether a goroutine of the package makes the write over and over.
func (x *Index) isRepeated(write Use) bool {
	threads := x.Threads(write.Func)
	return threads.Entry != nil && (threads.Many || write.Func.InLoop(write.At, nil) ||
		slices.ContainsFunc(x.Callers(write.Func), func(call *effects.Call) bool { return call.Caller.InLoop(call.At, nil) }))
}

func (x *Index) conflict(exposure Exposure, other Use) bool {
	// What a function does before it starts a goroutine cannot race with that goroutine.
	starts := slices.ContainsFunc(x.Callers(exposure.Entry), func(call *effects.Call) bool {
		return call.Timing != summary.Now && call.Caller == other.Func && access.Precedes(other.At, call.At) && other.Path.Step.Kind != access.Entries
	})
	if starts || !other.Write && !exposure.Write {
		return false
	}
	if x.Threads(exposure.Entry).Overlaps(x.Threads(other.Func)) {
		return true
	}
	_, twice := x.Overlapping(exposure.Entry, exposure.Shared, false)
	return twice && x.Threads(other.Func).Entry == exposure.Entry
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
