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
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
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
	declared map[declaration]bool
	serial   map[string]bool
	wrapping map[*access.Path]bool
	// offered has the mutexes that other packages can take through a Lock method.
	offered map[*access.Path]bool
	views   map[view]bool
	getters map[*access.Path][]*effects.Func
}

// NewIndex collects the uses in the package.
func NewIndex(context *callers.Context) *Index {
	x := &Index{Context: context, byClass: map[*access.Path]*Datum{}, views: map[view]bool{}, wrapping: map[*access.Path]bool{}, offered: map[*access.Path]bool{}}
	for f := range context.All() {
		if f.InTest || f.Body.Name() == "init" || f.Name == "init" {
			continue
		}
		for _, step := range f.Steps {
			x.noteView(step)
			if path := x.read(step.Instr); path != nil {
				x.add(Use{Func: f, At: step.Instr, Path: path, States: step.States})
			}
		}
		x.noteMiddleware(f)
		x.noteOffer(f)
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

// noteMiddleware records the locks that a handler holds while it calls another that it was given.
func (x *Index) noteMiddleware(f *effects.Func) {
	for i := 0; i < len(f.Steps) && stdlib.IsHandler(f.Body.Signature); i++ {
		call, ok := f.Steps[i].Instr.(*ssa.Call)
		if ok && stdlib.IsHandler(call.Call.Signature()) && (call.Call.StaticCallee() == nil || call.Call.StaticCallee().Name() == "ServeHTTP") {
			for _, hold := range f.Steps[i].States[0].Holds {
				x.wrapping[hold.Path.Class()] = true
			}
		}
	}
}

func (x *Index) noteOffer(f *effects.Func) {
	if x.IsExported(f) && access.IsLockMethod(f.Body.Name()) && len(f.Exits) > 0 {
		for _, hold := range f.Exits[0].Holding() {
			x.offered[hold.Path.Class()] = true
		}
	}
}

// noteView records the types that are built under a lock to point back at its
// owner. Their methods are likely to be called under that lock.
func (x *Index) noteView(step held.Step) {
	store, ok := step.Instr.(*ssa.Store)
	for i := 0; ok && i < len(step.States[0].Holds); i++ {
		lock, field := step.States[0].Holds[i].Path, x.Paths.Of(store.Addr)
		if x.Paths.IsFresh(field) && x.Paths.Of(store.Val) == lock.Owner() {
			x.views[view{field.OwnerType(), lock.Class()}] = true
		}
	}
}

type view struct {
	typeName string
	lock     *access.Path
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
		container = x.examined(&instr.Call)
	}
	if container != nil {
		if _, isMap := container.Type().Underlying().(*types.Map); isMap {
			return x.Paths.Of(container).Entries()
		}
	}
	return nil
}

// examined returns the argument that call looks into: that of len, or the last one of a function that encodes or copies it.
func (x *Index) examined(call *ssa.CallCommon) ssa.Value {
	callee := call.StaticCallee()
	if code.Builtin(call) != "len" && (callee == nil || !stdlib.Examines(callee.Object())) {
		return nil
	}
	last := len(call.Args) - 1
	if call.Signature().Variadic() {
		last-- // Options follow.
	}
	return x.Paths.Unboxed(call.Args[last])
}

func (x *Index) add(use Use) {
	variable := use.Path.Variable()
	captured := variable.Root.Kind == access.Local && variable.Root.Func != use.Func.Body && x.Paths.IsFresh(variable)
	if variable.IsRoot() && variable.Root.Kind != access.Global && !captured || x.Makes(use.Func, use.Path) {
		return
	}
	if use.Path.Step.Kind == access.Entries && slices.ContainsFunc(x.Paths.Assignments(use.Func.Body, variable), func(store *ssa.Store) bool {
		_, moved := x.Paths.Underlying(store.Val).(*ssa.Parameter)
		return !moved && code.Dominates(store, use.At)
	}) {
		return // It is a new map, which readers of the old one never see change.
	}
	class := use.Path.Class()
	if x.byClass[class] == nil {
		x.byClass[class] = &Datum{Class: class}
		x.Data = append(x.Data, x.byClass[class])
	}
	x.byClass[class].Uses = append(x.byClass[class].Uses, use)
}

// isUsedAtRest reports whether every caller of f has first waited for its goroutines.
func (x *Index) isUsedAtRest(f *effects.Func) bool {
	return !slices.ContainsFunc(x.Callers(f), func(call *effects.Call) bool { return !call.Caller.FollowsJoin(call.At) })
}

// Getters returns the functions that return the very map that datum is.
func (x *Index) Getters(datum *Datum) []*effects.Func {
	if x.getters == nil {
		x.getters = map[*access.Path][]*effects.Func{}
		for f := range x.All() {
			if len(f.Releases) == 0 || f.InTest || x.IsDead(f) || len(f.Exits) == 0 || f.FollowsJoin(f.Exits[0].Return) || isSerialised(f) || !x.IsExported(f) && x.isUsedAtRest(f) {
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

// Event returns the use in the terms of the effects package.
func (u Use) Event() effects.Event {
	event := effects.Event{Func: u.Func, At: u.At, Kind: summary.Read, Path: u.Path, States: u.States}
	if u.Write {
		event.Kind = summary.Write
	}
	return event
}
