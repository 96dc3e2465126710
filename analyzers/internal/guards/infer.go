package guards

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Guard is the mutex that a datum's uses hold.
type Guard struct {
	Class *access.Path
	// Declared is set if a comment says so.
	Declared bool
	// Locked are the uses that hold it, and Others the rest.
	Locked, Others []Use
}

// Guard returns the sibling mutex that most of datum's uses hold, if a write is among them.
func (x *Index) Guard(datum *Datum) (best Guard, ok bool) {
	var candidates []*access.Path
	for _, use := range datum.Uses {
		if !x.changes(use) || use.Foreign {
			continue
		}
		for _, lock := range x.Held(use.Func, use.States) {
			if lock.Mode == summary.Exclusive && areSiblings(lock.Path, datum.Class) && !slices.Contains(candidates, lock.Path) {
				candidates = append(candidates, lock.Path)
			}
		}
	}
	for _, class := range candidates {
		guard := Guard{Class: class, Declared: x.isDeclared(datum.Class, class)}
		for _, use := range datum.Uses {
			if !callers.HasClass(x.Held(use.Func, use.States), class) {
				guard.Others = append(guard.Others, use)
			} else if !mayHoldAnothers(use, class) {
				guard.Locked = append(guard.Locked, use)
			}
		}
		if !slices.ContainsFunc(guard.Locked, x.changes) {
			continue
		}
		if guard.Declared && !best.Declared || guard.Declared == best.Declared && guard.isLikelierThan(best) {
			best, ok = guard, true
		}
	}
	return best, ok
}

// isLikelierThan reports whether more uses hold g than other or, if as many do, whether more lock it themselves.
func (g Guard) isLikelierThan(other Guard) bool {
	lockingItself := func(g Guard) int {
		return len(slices.DeleteFunc(slices.Clone(g.Locked), func(use Use) bool { return !use.Func.Unlocks(g.Class) }))
	}
	return cmp.Or(len(g.Locked)-len(other.Locked), lockingItself(g)-lockingItself(other)) > 0
}

// changes reports whether use is a write, or fetches a map in order to change it.
func (x *Index) changes(use Use) bool {
	value, ok := use.At.(ssa.Value)
	return use.Write || ok && slices.ContainsFunc(code.Users(value), func(user ssa.Instruction) bool {
		update, ok := user.(*ssa.MapUpdate)
		return ok && update.Map == value && use.Path.Step.Kind != access.Entries
	})
}

// mayHoldAnothers reports whether the lock of this class may be another
// object's: use's function is given two such objects, and has not itself locked
// the one that it uses.
func mayHoldAnothers(use Use, class *access.Path) bool {
	used, ok := use.Path.Root.Value.(*ssa.Parameter)
	if !ok || !slices.ContainsFunc(used.Parent().Params, func(other *ssa.Parameter) bool {
		return other != used && types.Identical(other.Type(), used.Type())
	}) {
		return false
	}
	return class.OwnerType() != "" && !slices.ContainsFunc(use.States[0].Holds, func(hold held.Hold) bool { return hold.Path.Root == use.Path.Root })
}

func areSiblings(mutex, datum *access.Path) bool {
	if kind := mutex.Root.Kind; kind == access.Global || kind == access.Local {
		return datum.Root.Kind == kind
	}
	return mutex.OwnerType() != "" && mutex.OwnerType() == datum.OwnerType()
}

// Functions counts the different functions that uses are in.
func Functions(uses []Use) int {
	distinct := map[*effects.Func]bool{}
	for _, use := range uses {
		distinct[use.Func] = true
	}
	return len(distinct)
}
