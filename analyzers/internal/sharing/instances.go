package sharing

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// checkGlobal finds a global that is written under the lock of one of several instances.
func (x *Index) checkGlobal(s Section) {
	lock := s.Lock.Path
	if s.Kind != summary.Write || s.Path.Root.Kind != access.Global || lock.Root.Kind != access.Param || s.Via != nil && s.Via.Guard() != nil {
		return
	}
	if lock.Owner() == nil || s.Lock.Mode == summary.Shared || !x.isOwnMutex(lock) || len(x.HeldOnEntry(s.Func)) > 0 || s.Func.InTest ||
		s.Path.DependsOn(func(v ssa.Value) bool { return v != s.Path.Root.Value }) {
		return
	}
	if slices.ContainsFunc(s.Conditions(), picksByName) {
		return
	}
	if access.TypeName(s.Path.Root.Path.Type()) == lock.OwnerType() || x.runsOnOneGlobal(s.Func, lock.Root.Path) {
		return // One instance is all that counts.
	}
	if made := x.instances(lock.OwnerType()); len(made) > 1 {
		x.report(Mismatch{Section: s, Scope: PerInstance, Made: slices.Compact(slices.DeleteFunc(made, func(i ssa.Instruction) bool { return i == nil }))})
	}
}

// runsOnOneGlobal reports whether every call of f is in view, and gives param the same package-level object.
func (x *Index) runsOnOneGlobal(f *effects.Func, param *access.Path) bool {
	return x.IsAlwaysCalled(f, func(call *effects.Call) bool {
		object := call.Callee.Binding.Apply(param)
		return object.Root.Kind == access.Global && !object.IsElement() && object == x.Callers(f)[0].Callee.Binding.Apply(param)
	})
}

// picksByName reports whether condition holds for one name only, which may single out one instance.
func picksByName(condition cond.Fact) bool {
	name := condition.Y.Root.Constant
	return condition.True && !condition.Less && (condition.Y.Root.Kind == access.Global || name != nil && name.Kind() == constant.String && constant.StringVal(name) != "")
}

// isSetOnlyByTests reports whether global is a hook that the package itself only ever clears.
func (x *Index) isSetOnlyByTests(global *access.Path) bool {
	stores := x.Paths.ToVariable(global.Root.Value)
	return global.IsRoot() && global.Root.Kind == access.Global && len(stores) > 0 && !slices.ContainsFunc(stores, func(store *ssa.Store) bool {
		return x.Paths.Of(store.Val) != x.Paths.Nil()
	})
}

// isOwnMutex reports whether no two instances share the mutex in this field.
func (x *Index) isOwnMutex(lock *access.Path) bool {
	if lock.Step.Kind == access.Select {
		return true
	}
	stores := x.Paths.ToField(lock.Variable().Step.Field)
	return len(stores) > 0 && !slices.ContainsFunc(stores, func(store *ssa.Store) bool {
		made, ok := store.Val.(*ssa.Alloc)
		return !ok || made.Block() != store.Block() || len(*made.Referrers()) > 1
	})
}

// instances returns what makes two instances of a type that can be shown to
// live at the same time, or nothing. A nil entry stands for the importers' instances.
func (x *Index) instances(typeName string) (made []ssa.Instruction) {
	counter := instanceCounter{Index: x, seen: map[*effects.Func]bool{}}
	for _, site := range x.allocations()[typeName] {
		counter.count(x.Func(site.Parent()), site)
	}
	if declared := x.declared[typeName]; len(declared) > 1 {
		return declared[:2]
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
	x.allocated, x.declared = map[string][]ssa.Instruction{}, map[string][]ssa.Instruction{}
	globals := map[*ssa.Global]bool{}
	for f := range x.All() {
		for instr := range code.Instructions(f.Body) {
			x.noteGlobals(instr, globals)
			alloc, ok := instr.(*ssa.Alloc)
			if ok && !f.InTest && alloc.Heap && access.IsAggregate(alloc.Type().Underlying().(*types.Pointer).Elem()) {
				x.allocated[access.TypeName(alloc.Type())] = append(x.allocated[access.TypeName(alloc.Type())], alloc)
			}
		}
	}
	return x.allocated
}

// noteGlobals records the first use of each package-level struct variable, which is an instance too.
func (x *Index) noteGlobals(instr ssa.Instruction, seen map[*ssa.Global]bool) {
	call, ok := instr.(ssa.CallInstruction)
	if !ok || len(call.Common().Args) == 0 {
		return
	}
	if global, ok := call.Common().Args[0].(*ssa.Global); ok && !seen[global] && !x.Source.InTest(global.Pos()) {
		seen[global] = true
		x.declared[access.TypeName(global.Type())] = append(x.declared[access.TypeName(global.Type())], instr)
	}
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
	case c.Source.InTest(site.Pos()): // A test file's variables are set in the package's own initialiser.
	case repeated:
		c.made = append(c.made, site, site)
	case !returnsIt:
		c.made = append(c.made, site)
		c.packageLevel = c.packageLevel || f.Body.Name() == "init"
	case !c.seen[f]:
		c.seen[f] = true
		c.exported = c.exported || c.IsExported(f) && !c.Source.IsCommand()
		for _, call := range c.Callers(f) {
			c.count(call.Caller, call.At)
		}
	}
}
