package held

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// Status is how a lock differs from what it was when the function was entered.
type Status uint8

// The ways in which a lock can differ.
const (
	Held    Status = iota
	Dropped        // the caller's lock has been released
	Unsure         // perhaps held, until the next Lock or Unlock settles it
	Lent           // code that is not followed may release it at any time
)

// A Hold is one lock that is not as it was on entry.
type Hold struct {
	summary.Lock
	Status Status
	// At is the instruction that made it so.
	At ssa.Instruction

	// hearsay marks a doubt that a callee passed on.
	hearsay bool
}

// A State describes all the paths to one point that leave the locks alike.
// States are never changed in place.
type State struct {
	Holds []Hold
	Facts cond.Set
	// Doubtful marks paths that are possible only if something else changed a
	// variable that this function had set. They prove nothing.
	Doubtful bool

	defers []*ssa.Defer // the pending ones that change locks
	// early is set once a lock has been released that one of them may release again.
	early bool
	freed []Hold // locks taken and released again, with the release
}

// Holding returns the locks that are certainly held.
func (s State) Holding() []Hold {
	if s.Doubtful {
		return nil
	}
	return without(s.Holds, func(h Hold) bool { return h.Status != Held })
}

// MayHold reports whether any lock that matches is, or may be, held.
func (s State) MayHold(match func(summary.Lock) bool) bool {
	return slices.ContainsFunc(s.Holds, func(h Hold) bool { return h.Status != Dropped && match(h.Lock) })
}

// Releasing returns s while a callee has let go of these classes of lock.
func (s State) Releasing(locks []*access.Path) State {
	s.Holds = without(s.Holds, func(h Hold) bool {
		return h.Status != Dropped && slices.ContainsFunc(locks, func(lock *access.Path) bool {
			return lock == h.Path || h.Path.EndsIn(lock) || h.Path.Mutex().EndsIn(lock) // A wrapper may be released as a Locker.
		})
	})
	return s
}

// Adding returns s with one more hold.
func (s State) Adding(hold Hold) State {
	s.Holds = append(slices.Clip(s.Holds), hold)
	return s
}

func (s State) removing(i int) State {
	s.Holds = slices.Delete(slices.Clone(s.Holds), i, i+1)
	return s
}

// marking returns s with the lock at path in the given status and no other.
func (s State) marking(lock summary.Lock, status Status, at ssa.Instruction) State {
	if slices.ContainsFunc(s.Holds, func(h Hold) bool { return h.Path == lock.Path && h.Status == Lent }) {
		return s
	}
	onPath := func(h Hold) bool { return h.Path == lock.Path }
	s.Holds, s.freed = without(s.Holds, onPath), without(s.freed, onPath)
	return s.Adding(Hold{Lock: lock, Status: status, At: at})
}

// doubting returns s after a call that may have taken or released lock.
func (s State) doubting(lock summary.Lock, call ssa.Instruction) State {
	concerned := slices.ContainsFunc(s.Holds, func(h Hold) bool { return h.Path == lock.Path && !h.hearsay })
	s = s.marking(lock, Unsure, call)
	if last := &s.Holds[len(s.Holds)-1]; !concerned {
		last.hearsay = true
	}
	return s
}

func without[T any](list []T, match func(T) bool) []T {
	if !slices.ContainsFunc(list, match) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), match)
}

func (h Hold) in(holds []Hold) bool {
	return slices.ContainsFunc(holds, func(other Hold) bool { return other.Lock == h.Lock && other.Status == h.Status })
}

func sameHolds(a, b []Hold) bool {
	missingFrom := func(holds []Hold) func(Hold) bool { return func(h Hold) bool { return !h.in(holds) } }
	return len(a) == len(b) && !slices.ContainsFunc(a, missingFrom(b)) && !slices.ContainsFunc(b, missingFrom(a))
}

// absorb returns what is known on the paths of both states, and whether that is less than s.
func (s State) absorb(other State) (State, bool) {
	if s.Doubtful != other.Doubtful {
		if s.Doubtful {
			return other, true
		}
		return s, false
	}
	merged := s
	merged.Facts = s.Facts.Intersect(other.Facts)
	merged.freed = without(s.freed, func(h Hold) bool {
		return !slices.ContainsFunc(other.freed, func(o Hold) bool { return o.Lock == h.Lock })
	})
	return merged, len(merged.Facts) != len(s.Facts) || len(merged.freed) != len(s.freed)
}

// join adds state to states, which stay apart only where their locks differ.
// That keeps their number small and still ties a lock to the condition that
// it was taken under.
func join(states []State, state State) (joined []State, changed bool) {
	for i, known := range states {
		if sameHolds(known.Holds, state.Holds) && slices.Equal(known.defers, state.defers) && known.early == state.early {
			if known, changed = known.absorb(state); changed {
				states = slices.Clone(states)
				states[i] = known
			}
			return states, changed
		}
	}
	return append(slices.Clip(states), state), true
}

// blur merges two states whose locks differ. Those locks become unknown.
func blur(s, other State) (State, bool) {
	s.Doubtful = s.Doubtful && other.Doubtful
	other.Doubtful = s.Doubtful
	blurred, changed := s.absorb(other)
	for _, h := range slices.Concat(s.Holds, other.Holds) {
		if !h.in(s.Holds) || !h.in(other.Holds) {
			blurred = blurred.marking(h.Lock, Lent, h.At)
		}
	}
	blurred.defers = without(s.defers, func(d *ssa.Defer) bool { return !slices.Contains(other.defers, d) })
	return blurred, changed || !sameHolds(blurred.Holds, s.Holds) || len(blurred.defers) != len(s.defers)
}
