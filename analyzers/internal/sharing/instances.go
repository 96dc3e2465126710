package sharing

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// checkGlobal finds a global that is written under the lock of one of several instances.
func (x *Index) checkGlobal(s Section) {
	lock := s.Lock.Path
	if s.Kind != summary.Write || s.Path.Root.Kind != access.Global || lock.Root.Kind != access.Param || s.Via != nil && s.Via.Guard() != nil {
		return
	}
	if lock.Owner() == nil || !x.isOwnMutex(lock) || len(x.HeldOnEntry(s.Func)) > 0 || s.Func.InTest ||
		s.Path.DependsOn(func(v ssa.Value) bool { return v != s.Path.Root.Value }) {
		return
	}
	if x.isSetOnlyByTests(s.Path) {
		return
	}
	if made := x.instances(lock.OwnerType()); len(made) > 1 {
		x.report(Mismatch{Section: s, Scope: PerInstance, Made: slices.Compact(slices.DeleteFunc(made, func(i ssa.Instruction) bool { return i == nil }))})
	}
}

// isSetOnlyByTests reports whether global is a hook that the package itself only ever clears.
func (x *Index) isSetOnlyByTests(global *access.Path) bool {
	stores := x.Paths.ToVariable(global.Root.Value)
	return global.IsRoot() && len(stores) > 0 && !slices.ContainsFunc(stores, func(store *ssa.Store) bool {
		return !x.Source.InTest(store.Pos()) && x.Paths.Of(store.Val) != x.Paths.Nil()
	})
}

// isOwnMutex reports whether no two instances share the mutex in this field.
func (x *Index) isOwnMutex(lock *access.Path) bool {
	if lock.Step.Kind == access.Select {
		return true
	}
	stores := x.Paths.ToField(lock.Variable().Step.Field)
	return len(stores) > 0 && !slices.ContainsFunc(stores, func(store *ssa.Store) bool {
		value := x.Paths.Of(store.Val)
		return !value.IsRoot() || value.Root.Func != store.Parent() || !x.Paths.IsFresh(value)
	})
}

// instances returns what makes two instances of a type that can be shown to
// live at the same time, or nothing. A nil entry stands for the importers' instances.
func (x *Index) instances(typeName string) (made []ssa.Instruction) {
	counter := instanceCounter{Index: x, seen: map[*effects.Func]bool{}}
	for _, site := range x.allocations()[typeName] {
		counter.count(x.Func(site.Parent()), site)
	}
	if counter.exported && counter.packageLevel {
		return []ssa.Instruction{counter.made[0], nil}
	}
	// Instances that two functions each make for themselves may never be alive together.
	for i, first := range counter.made {
		for _, second := range counter.made[i+1:] {
			if counter.packageLevel || first.Parent() == second.Parent() {
				return []ssa.Instruction{first, second}
			}
		}
	}
	return nil
}

func (x *Index) allocations() map[string][]ssa.Instruction {
	if x.allocated != nil {
		return x.allocated
	}
	x.allocated = map[string][]ssa.Instruction{}
	for _, f := range x.Funcs {
		for instr := range access.Instructions(f.Body) {
			alloc, ok := instr.(*ssa.Alloc)
			if ok && !f.InTest && alloc.Heap && access.IsAggregate(alloc.Type().Underlying().(*types.Pointer).Elem()) {
				x.allocated[access.TypeName(alloc.Type())] = append(x.allocated[access.TypeName(alloc.Type())], alloc)
			}
		}
	}
	return x.allocated
}

type instanceCounter struct {
	*Index
	seen                   map[*effects.Func]bool
	made                   []ssa.Instruction
	exported, packageLevel bool
}

// count follows an allocation up through its constructors to the places that ask for an instance.
func (c *instanceCounter) count(f *effects.Func, site ssa.Instruction) {
	repeated := f.InLoop(site, nil) || c.Threads(f).Entry == f && c.Threads(f).Many
	c.Targets.DescribeResults(f.Func)
	returnsIt := len(f.Results) > 0 && f.Results[0].Fresh && access.TypeName(f.Body.Signature.Results().At(0).Type()) != ""
	switch {
	case repeated:
		c.made = append(c.made, site, site)
	case !returnsIt:
		c.made = append(c.made, site)
		c.packageLevel = c.packageLevel || f.Body.Name() == "init"
	case !c.seen[f]:
		c.seen[f] = true
		c.exported = c.exported || c.IsExported(f) && c.Source.Types.Name() != "main"
		for _, call := range c.Callers(f) {
			c.count(call.Caller, call.At)
		}
	}
}

// noteReceiver remembers a section in which a method locks its receiver to change what that points to.
func (x *Index) noteReceiver(s Section) {
	receiver := s.Func.Body.Signature.Recv()
	if receiver == nil || s.Func.InTest || s.Lock.Path.Root.Path != s.Func.Params[0] || s.Path.Root != s.Lock.Path.Root {
		return
	}
	name := access.TypeName(receiver.Type())
	known := slices.ContainsFunc(x.byReceiver[name], func(other Section) bool { return other.Path.Class() == s.Path.Class() })
	if s.Path.Derefs > 0 && !known && s.Lock.Path.Owner() == s.Func.Params[0] {
		x.byReceiver[name] = append(x.byReceiver[name], s)
	}
}

// checkClones finds a new object that has a mutex of its own but takes over,
// from another instance, something that its methods change under that mutex.
func (x *Index) checkClones(f *effects.Func) {
	if len(x.byReceiver) == 0 {
		return
	}
	for instr := range access.Instructions(f.Body) {
		value, ok := instr.(ssa.Value)
		_, allocates := instr.(*ssa.Alloc)
		if _, calls := instr.(*ssa.Call); !ok || !allocates && !calls {
			continue
		}
		for _, s := range x.byReceiver[access.TypeName(value.Type())] {
			if clone := x.Paths.Of(value); clone.Root.Value == value && x.Paths.IsFresh(clone) && x.takesOver(f, clone, s) {
				x.report(Mismatch{Section: s, Scope: PerClone, Made: []ssa.Instruction{instr}})
			}
		}
	}
}

func (x *Index) takesOver(f *effects.Func, clone *access.Path, s Section) bool {
	receiver := s.Func.Params[0]
	asClone := access.Binding{{From: receiver, To: clone}}
	lock, target := asClone.Apply(s.Lock.Path), asClone.Apply(s.Path)
	if lock.Root.Func != f.Body || !x.Paths.IsFresh(lock) || target.Root.Kind != access.Param || x.Paths.Reassigns(f.Body, target) {
		return false
	}
	original := target.Root.Path
	if access.TypeName(original.Type()) != access.TypeName(receiver.Type()) || (access.Binding{{From: receiver, To: original}}).Apply(s.Path) != target {
		return false
	}
	return x.isHandedOut(f, clone) && !x.isClonedByCallee(clone)
}

// isHandedOut reports whether f returns or stores clone, which is more than a snapshot for its own use.
func (x *Index) isHandedOut(f *effects.Func, clone *access.Path) bool {
	for instr := range access.Instructions(f.Body) {
		var values []ssa.Value
		switch instr := instr.(type) {
		case *ssa.Return:
			for i := range instr.Results {
				values = append(values, x.Paths.ReturnedValue(instr, i))
			}
		case *ssa.Store:
			if !x.Paths.Of(instr.Addr).IsRoot() {
				values = append(values, instr.Val)
			}
		case *ssa.MapUpdate:
			values = append(values, instr.Value)
		case *ssa.Go:
			values = instr.Call.Args
		}
		if slices.Contains(x.Paths.All(values), clone) {
			return true
		}
	}
	return false
}

// isClonedByCallee reports whether the mistake has been reported in the function that returns clone.
func (x *Index) isClonedByCallee(clone *access.Path) bool {
	call, ok := clone.Root.Value.(*ssa.Call)
	return ok && slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
		return access.TypeName(arg.Type()) == access.TypeName(clone.Type())
	})
}
