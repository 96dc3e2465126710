// Package guards answers "which mutex guards this variable?", from the locks
// held at its uses and from comments, and finds the uses that go without it.
package guards

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Use is a read or write of a field or global, or of the map that it holds.
type Use struct {
	Func  *effects.Func
	At    ssa.Instruction
	Path  *access.Path
	Write bool
	// Foreign marks a write inside another package's type, which may allow some of its methods to overlap.
	Foreign bool
	States  []held.State
}

// A Datum is a field or global, or the map in it, with all its uses outside tests and constructors.
type Datum struct {
	Class *access.Path
	Uses  []Use
}

// An Index has the uses of the package's fields and globals.
type Index struct {
	*callers.Context
	Data []*Datum

	byClass  map[*access.Path]*Datum
	declared map[string]string
	getters  map[*access.Path][]*effects.Func
}

// NewIndex collects the uses in the package.
func NewIndex(context *callers.Context) *Index {
	x := &Index{Context: context, byClass: map[*access.Path]*Datum{}}
	for _, f := range context.Funcs {
		if f.InTest || f.Body.Name() == "init" || f.Name == "init" {
			continue
		}
		for _, step := range f.Steps {
			if path := x.read(step.Instr); path != nil {
				x.add(Use{Func: f, At: step.Instr, Path: path, States: step.States})
			}
		}
		// What a function of this package writes is a use there, not here.
		direct := func(effect *summary.Effect) bool {
			return effect.Kind == summary.Write && effect.At == nil && effect.Guard() == nil
		}
		for event := range context.Events(f, direct, effects.Always) {
			use := Use{Func: f, At: event.At, Path: event.Path, Write: true, States: event.States}
			if event.Call != nil && !event.Call.Callee.Func.Modelled {
				use.Path, use.Foreign = event.Call.Callee.Binding.Apply(event.Via.Path.Root.Path), true
			}
			x.add(use)
		}
	}
	return x
}

func (x *Index) read(instr ssa.Instruction) *access.Path {
	var container ssa.Value
	switch instr := instr.(type) {
	case *ssa.UnOp:
		if instr.Op == token.MUL {
			return x.Paths.Of(instr.X)
		}
	case *ssa.Lookup:
		container = instr.X
	case *ssa.Next:
		container = instr.Iter.(*ssa.Range).X
	case *ssa.Call:
		if access.Builtin(&instr.Call) == "len" {
			container = instr.Call.Args[0]
		}
	}
	if container != nil {
		if _, isMap := container.Type().Underlying().(*types.Map); isMap {
			return x.Paths.Of(container).Entries()
		}
	}
	return nil
}

func (x *Index) add(use Use) {
	variable := use.Path.Variable()
	if variable.IsRoot() && variable.Root.Kind != access.Global || x.isConstructing(use.Func, use.Path) {
		return
	}
	class := use.Path.Class()
	if x.byClass[class] == nil {
		x.byClass[class] = &Datum{Class: class}
		x.Data = append(x.Data, x.byClass[class])
	}
	x.byClass[class].Uses = append(x.byClass[class].Uses, use)
}

// isConstructing reports whether path is part of an object that f itself makes.
func (x *Index) isConstructing(f *effects.Func, path *access.Path) bool {
	return path.Root.Func == f.Body && x.Paths.IsFresh(path.Root.Path)
}

// OtherReader returns a use of what write changes that can run beside it
// because both hold only the read lock. That may be write's own function, run twice.
func (x *Index) OtherReader(write effects.Event, mutex *access.Path, hasWriter bool) (reader Use, ok bool) {
	writer, origin := x.Threads(write.Func), write.Effect().Origin().At
	// A read lock may be there only to hold off a Close, on state that one goroutine owns.
	relied := !hasWriter
	outer := slices.DeleteFunc(slices.Clone(x.HeldOnEntry(write.Func)), func(lock summary.Lock) bool { return lock.Mode == summary.Shared })
	var self Use
	for _, use := range x.usesOf(write.Path) {
		locks := x.Held(use.Func, use.States)
		i := slices.IndexFunc(locks, func(lock summary.Lock) bool { return lock.Path == mutex.Class() })
		switch threads := x.Threads(use.Func); {
		case use.At.Parent() == origin.Parent():
			self = use
			relied = relied || x.isAlsoExclusive(use.Func, mutex)
		case i < 0:
			relied = relied || use.Write && x.isAlsoExclusive(use.Func, mutex)
		case locks[i].Mode == summary.Exclusive:
			relied = relied || use.Write
		case slices.ContainsFunc(outer, func(lock summary.Lock) bool { return callers.HasClass(locks, lock.Path) }):
		case !writer.IsAloneWith(threads) && !ok:
			reader, ok = use, true
			relied = relied || threads.Entry != nil || writer.Entry != nil
		}
	}
	if !ok && self.At != nil && len(outer) == 0 && !isSerialised(write.Func) && x.runsTwice(write, mutex, hasWriter) {
		reader, ok = self, true
	}
	return reader, ok && relied
}

// runsTwice reports whether write can be expected to race with itself.
func (x *Index) runsTwice(write effects.Event, mutex *access.Path, hasWriter bool) bool {
	threads := x.Threads(write.Func)
	public := x.IsExported(write.Func) && (write.Path.Owner() == mutex.Owner() || write.Path.Step.Kind == access.Entries)
	return !threads.IsAloneWith(threads) && (!hasWriter || public || threads.Entry != nil && (threads.Many || threads.API))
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

// Getters returns the functions that return the very map that datum is.
func (x *Index) Getters(datum *Datum) []*effects.Func {
	if x.getters == nil {
		x.getters = map[*access.Path][]*effects.Func{}
		for _, f := range x.Funcs {
			if len(f.Releases) == 0 || f.InTest || len(f.Exits) == 0 || f.FollowsJoin(f.Exits[0].Return) {
				continue
			}
			x.Targets.DescribeResults(f.Func)
			for _, result := range f.Results {
				if result.Alias != nil && !x.Replaces(f, result.Alias) {
					class := result.Alias.Entries().Class()
					x.getters[class] = append(x.getters[class], f)
				}
			}
		}
	}
	return x.getters[datum.Class]
}
