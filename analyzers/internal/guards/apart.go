package guards

import (
	"slices"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// isKeptApart reports whether something other than the read lock of mutex may keep write from the readers.
func (x *Index) isKeptApart(write effects.Event, mutex *access.Path) bool {
	return x.mindsItself(write) || x.endsTransaction(write) || x.belongsToPhase(write, mutex) || x.IsFallback(write)
}

// belongsToPhase reports whether write is part of starting or stopping, by the name of its function
// or because that goes on to start a goroutine or to signal others. Nothing changes the variable under the write lock,
// so the lock is there for something else.
func (x *Index) belongsToPhase(write effects.Event, mutex *access.Path) bool {
	f := write.Func
	assigns := x.isAssignment(write)
	// A flag that is raised before a close is rather there to keep a second caller from closing.
	prepares := assigns && (x.Raised(write.At) == nil && x.GoesOnToSignal(f, write.At, write.Path) || x.IsSequenced(f, write.At) && !f.FollowsJoin(write.At))
	return f.Name == "init" || x.OnlyConstructs(f) || (prepares || (callers.IsLifecycle(f) || assigns && callers.IsSetUp(f)) && x.Threads(f).Entry == nil) && !x.IsWrittenUnder(write.Path, mutex)
}

// mindsItself reports whether another package makes the write deep inside an object
// that has a mutex of its own. On the way it may take turns by means that are not followed.
func (x *Index) mindsItself(write effects.Event) bool {
	const maxCalls = 2
	last, field := write.Effect().Remote(), write.Path.Variable().Step.Field
	return last != nil && last.Doubt.Calls > maxCalls && field != nil && !x.isOwn(field) && countMutexes(write.Path.Owner()) > 0
}

// endsTransaction reports whether the function that makes write goes on to release a write lock which it was handed.
func (x *Index) endsTransaction(write effects.Event) bool {
	at := write.Effect().Origin().At
	return slices.ContainsFunc(x.Func(at.Parent()).Releases, func(unlock held.Unlock) bool {
		return unlock.Match == held.Missing && unlock.Mode == summary.Exclusive && code.Reaches(at, unlock.At)
	})
}
