package guards

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/pairing"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// OtherReader returns a use of what write changes that can run beside it
// because both hold only the read lock. That may be write's own function, run twice.
func (x *Index) OtherReader(write effects.Event, mutex *access.Path, pairs *pairing.Index) (reader Use, ok bool) {
	writer, origin := x.Threads(write.Func), write.Effect().Origin().At
	outer := slices.DeleteFunc(slices.Clone(x.HeldOnEntry(write.Func)), func(lock summary.Lock) bool { return lock.Mode == summary.Shared })
	// A read lock may be there for another purpose, around state that one goroutine owns.
	relied := !pairs.HasWriter(mutex)
	self := Use{Func: write.Func, At: write.At}
	// Of several mutexes in one struct, only other functions can show which is this variable's.
	assigned := !hasOtherMutex(mutex)
	for _, use := range x.usesOf(write.Path) {
		locks := x.Held(use.Func, use.States)
		i := slices.IndexFunc(locks, func(lock summary.Lock) bool { return lock.Path == mutex.Class() })
		assigned = assigned || i >= 0 && use.At.Parent() != origin.Parent() && !x.isOnlyCalledBy(use.Func, write.Func)
		relied = relied || use.Write && (i >= 0 && locks[i].Mode == summary.Exclusive || x.isAlsoExclusive(use.Func, mutex))
		excluded := slices.ContainsFunc(outer, func(lock summary.Lock) bool { return callers.HasClass(locks, lock.Path) })
		switch threads := x.Threads(use.Func); {
		case use.At.Parent() == origin.Parent():
			self = use
		case x.isOnlyCalledBy(use.Func, write.Func):
		case !ok && i >= 0 && locks[i].Mode == summary.Shared && !excluded && !writer.IsAloneWith(threads):
			reader, ok = use, true
			relied = relied || threads.Entry != nil || writer.Entry != nil
		}
	}
	// What an exported method itself writes, any two of its callers write at once.
	public := x.IsExported(write.Func) && (write.Call == nil || write.Call.Callee.Func.Modelled) && !pairs.OnlyHoldsOffClose(mutex)
	// A container's read lock makes no promise about what its members' methods do.
	byMember := write.Path.IsElement() && write.Call != nil && !write.Call.Callee.Func.Modelled
	byOther := write.Effect().Remote() != nil || origin.Parent().Signature.Recv() != nil && access.TypeName(origin.Parent().Signature.Recv().Type()) != mutex.OwnerType()
	if byOther && (byMember || pairs.OnlyHoldsOffClose(mutex)) {
		return Use{}, false
	}
	if !ok && assigned && !byMember && !x.onlyPins(write) && len(outer) == 0 && !isSerialised(write.Func) && (public || x.runsTwice(write, relied, pairs.HasWriter(mutex))) {
		return self, true
	}
	return reader, ok && (relied || public)
}

// isOnlyCalledBy reports whether f is no more than a part of caller.
func (x *Index) isOnlyCalledBy(f, caller *effects.Func) bool {
	calls := x.Callers(f)
	return len(calls) > 0 && !x.IsExported(f) && !slices.ContainsFunc(calls, func(call *effects.Call) bool { return call.Caller != caller || call.Timing != summary.Now })
}

func hasOtherMutex(mutex *access.Path) bool {
	owner := mutex.Owner()
	if owner == nil || owner.Type() == nil {
		return false
	}
	structure, ok := code.Deref(owner.Type()).Underlying().(*types.Struct)
	mutexes := 0
	for i := 0; ok && i < structure.NumFields(); i++ {
		if access.IsMutex(structure.Field(i).Type()) {
			mutexes++
		}
	}
	return mutexes > 1
}

// onlyPins reports whether write goes through a pointer that its function has just found not
// to be nil. The read lock is then there to keep the pointer, and not for what lies behind it.
func (x *Index) onlyPins(write effects.Event) bool {
	return write.Call != nil && slices.ContainsFunc(write.States[0].Facts, func(k cond.Known) bool {
		return !k.True && k.Y == x.Paths.Nil() && !k.X.IsRoot() && write.Path.HasPrefix(k.X) && write.Path.Step.Kind != access.Entries
	})
}

// IsWrittenUnder reports whether some function holds mutex for writing while it changes the same variable as path.
func (x *Index) IsWrittenUnder(path, mutex *access.Path) bool {
	return slices.ContainsFunc(x.usesOf(path), func(use Use) bool {
		return use.Write && (slices.Contains(x.Held(use.Func, use.States), summary.Lock{Path: mutex.Class(), Mode: summary.Exclusive}) || x.isAlsoExclusive(use.Func, mutex))
	})
}

// IsBorrowed reports whether mutex is a pointer that its owner is given, and so guards something else.
func (x *Index) IsBorrowed(mutex *access.Path) bool {
	field := mutex.Variable().Step.Field
	return mutex.Step.Kind == access.Deref && field != nil && slices.ContainsFunc(x.Paths.ToField(field), func(store *ssa.Store) bool {
		value := x.Paths.Of(store.Val)
		return value.Root.Kind == access.Param && !x.Source.InTest(store.Pos())
	})
}

// runsTwice reports whether write can be expected to race with itself.
func (x *Index) runsTwice(write effects.Event, relied, hasWriter bool) bool {
	if _, twice := x.Overlapping(write.Func, write.Path, false); twice && (write.Path.Derefs == 0 || write.Path.Root.Kind == access.Local || relied) {
		return true
	}
	threads := x.Threads(write.Func)
	return relied && len(x.usesOf(write.Path)) > 0 && !threads.IsAloneWith(threads) && (x.IsExported(write.Func) || threads.Entry != nil || !hasWriter)
}

// isAlsoExclusive reports whether some caller holds the write lock to call f.
func (x *Index) isAlsoExclusive(f *effects.Func, mutex *access.Path) bool {
	return slices.ContainsFunc(x.Callers(f), func(call *effects.Call) bool {
		return slices.Contains(x.Held(call.Caller, call.States), summary.Lock{Path: mutex.Class(), Mode: summary.Exclusive})
	})
}

// usesOf returns the uses of path and of the variables of this package that contain it.
func (x *Index) usesOf(path *access.Path) (uses []Use) {
	for ; path != nil; path = path.Parent {
		if datum := x.byClass[path.Class()]; datum != nil {
			uses = append(uses, datum.Uses...)
		}
		if path.Step.Kind == access.Elem || path.Step.Kind == access.Select && x.isOwn(path.Step.Field) {
			break
		}
	}
	return uses
}

// isOwn reports whether field is declared in the package under analysis.
func (x *Index) isOwn(field *access.Field) bool {
	return field.Owner == "" || field.Owner == x.Source.Types.Path()+"."+access.ShortName(field.Owner)
}
