// Package sharing answers "does this mutex reach as far as what it guards?".
// It finds critical sections whose lock belongs to one call, iteration or
// instance while the state that they change belongs to several.
package sharing

import (
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/guards"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Section is a change made under exactly one lock.
type Section struct {
	effects.Event
	Lock held.Hold
}

// isNear reports whether the change is few enough calls and branches away to be what the mutex is there for.
func (s Section) isNear() bool {
	const maxSteps = 2
	below := s.Via
	for below != nil && below.Guard() != nil {
		below = below.Via // These calls lead to the Lock.
	}
	return below == nil || below.Doubt.Calls+below.Doubt.Branches <= maxSteps
}

// Scope says what a mutex belongs to.
type Scope uint8

// The scopes of a mutex that is too narrow.
const (
	PerCall     Scope = iota // made by the function, or in its loop
	Copied                   // part of a copy of a struct
	Replaced                 // a field that each call assigns anew
	PerInstance              // part of each new object
	PerClone                 // part of an object made from another
)

// A Mismatch is a section whose lock is narrower than the state that it changes.
type Mismatch struct {
	Section
	Scope Scope
	// Made are the instructions that make the mutexes, or their objects.
	Made []ssa.Instruction
	// Overlap, if set, is what runs two such sections at once.
	Overlap callers.Overlap
}

// An Index holds the mismatches of one package, one for each mutex.
type Index struct {
	*callers.Context
	Mismatches []Mismatch

	reported map[ssa.Instruction]bool
	// allocated and declared have the instances of each type.
	allocated, declared map[string][]ssa.Instruction
	reach               map[ssa.Value]reach
	launches            map[*access.Path][]launch
	// byReceiver has the sections that a type's methods make on their receiver.
	byReceiver map[string][]Section
}

// NewIndex examines every critical section of the package.
func NewIndex(context *callers.Context, uses *guards.Index) *Index {
	x := &Index{
		Context: context, reported: map[ssa.Instruction]bool{}, reach: map[ssa.Value]reach{},
		byReceiver: map[string][]Section{}, launches: map[*access.Path][]launch{},
	}
	all := make([][]Section, len(context.Funcs))
	for i, f := range context.Funcs {
		all[i] = x.sections(f)
		for _, section := range all[i] {
			x.checkGlobal(section)
			x.noteReceiver(section)
		}
		x.checkKept(f)
	}
	for _, sections := range all {
		x.checkLocal(sections)
	}
	x.checkReads(uses)
	for i := 0; i < len(context.Funcs) && len(x.byReceiver) > 0; i++ {
		made := x.constructions(context.Funcs[i])
		x.checkClones(context.Funcs[i], made)
		x.checkFleets(context.Funcs[i], made)
	}
	return x
}

// sections returns the changes that f makes under a lock that it takes, and
// those that its callees make under a lock that f has made.
func (x *Index) sections(f *effects.Func) (sections []Section) {
	collect := func(events iter.Seq[effects.Event]) {
		for event := range events {
			if lock, ok := event.Guard(); ok && x.mayBeNarrow(f, lock.Path) && !mayLockMore(event, lock) && x.needsLock(event, lock) {
				sections = append(sections, Section{event, lock})
			}
		}
	}
	collect(x.Events(f, func(effect *summary.Effect) bool {
		return effect.Kind.Mutates() && effect.Guard() == nil || effect.Kind == summary.Invoke && effect.At == nil && effect.Timing == summary.Now
	}, effects.UnderLock))
	for _, call := range f.Calls {
		collect(x.EventsOf(call, func(effect *summary.Effect) bool {
			if effect.Guard() == nil {
				return false
			}
			lock := call.Callee.Binding.Apply(effect.Guard())
			return lock.Root.Kind == access.Local && lock.Root.Func == f.Body || lock.IsElement() && call.Timing != summary.Now
		}))
	}
	return sections
}

// mayLockMore reports whether lock came from a call that can fail. A mutex cannot, so
// the call takes something else as well, such as a lock on a file.
func mayLockMore(event effects.Event, lock held.Hold) bool {
	call, ok := lock.At.(*ssa.Call)
	return ok && lock.At != event.At && code.IsError(call.Type())
}

// mayBeNarrow reports whether lock is anything but a global that f leaves as it is.
func (x *Index) mayBeNarrow(f *effects.Func, lock *access.Path) bool {
	return lock.Root.Kind != access.Global || len(x.Paths.Assignments(f.Body, lock.Variable())) > 0
}

// needsLock reports whether the change is one that goes wrong without a lock.
func (x *Index) needsLock(event effects.Event, lock held.Hold) bool {
	switch {
	case !event.Path.Exact() || !event.Func.CanReturn(event.At) || event.Via != nil && !event.Via.Doubt.Short() || x.isRemote(event, lock) || event.Path.Root.Kind == access.Const:
		return false
	case event.Kind == summary.Write && event.Path.Root.Kind == access.Global && lock.Path.Owner() != nil && !(Section{event, lock}).isNear():
		return false // An object's mutex is for its fields, whatever else its callees do.
	case event.Kind == summary.Write:
		return !x.isSetOnlyByTests(event.Path) && !x.IsForeignOption(event)
	case event.Kind == summary.Invoke && (event.Method != "" || event.Call != nil):
		return false
	case event.Kind != summary.Stream || stdlib.IsSynchronisedWriter(event.Path):
		// These are safe in themselves, but a mutex that nobody else can reach must have been meant for them.
		return x.isBare(lock.Path) && x.reachOf(lock.Path.Root.Value) == private
	}
	for _, write := range x.Targets.Method(event.Path, "Write") {
		for _, effect := range write.Func.Effects {
			if effect.Kind.Mutates() && effect.Guard() == nil {
				return true
			}
		}
	}
	return !event.Path.IsConcrete() && (event.Path.Root.Kind != access.Global || x.isBare(lock.Path))
}

// isRemote reports whether another package makes the change, to a global or a
// stream, further away than a direct call. How it protects those is its own affair.
func (x *Index) isRemote(event effects.Event, lock held.Hold) bool {
	last := event.Effect().Remote()
	if last == nil {
		return false
	}
	if event.Kind == summary.Stream {
		return last.Doubt.Calls > 1 && !x.IsUnconditional(event, lock.At)
	}
	return event.Kind == summary.Write && event.Path.Root.Kind == access.Global && (last != event.Via || last.Doubt.Calls > 1)
}

// report keeps the first mismatch for each Lock call.
func (x *Index) report(m Mismatch) {
	key, _, _ := m.AtLock()
	if m.Scope == Copied || m.Scope == PerClone {
		x.reported[key] = true
		key = m.Made[0]
	}
	if !x.reported[key] {
		x.reported[key] = true
		x.Mismatches = append(x.Mismatches, m)
	}
}

// AtLock returns the section as the function that takes its lock sees it: where
// that is, the lock, and the field through which it reaches what it changes.
func (s Section) AtLock() (at ssa.Instruction, lock, shared *access.Path) {
	at, lock, shared = s.Lock.At, s.Lock.Path, s.Path
	for effect := s.Via; effect != nil && effect.Guard() != nil && effect.At != nil; effect = effect.Via {
		at, lock, shared = effect.LockedAt, effect.Guard(), effect.Path
	}
	for shared.Root.Kind != access.Global && shared.Root == lock.Root && shared.Derefs > lock.Object().Derefs {
		shared = shared.Parent
	}
	return at, lock, shared
}
