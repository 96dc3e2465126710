package calls

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A keptValue is something that the package stores in a field or variable.
type keptValue struct {
	value ssa.Value
	// owner is the struct that has the field, as the code that supplies value knows it.
	owner *access.Path
}

type keptKey struct {
	variable *access.Path
	elements bool
}

// keptIn returns what the package, tests aside, stores where value was read from.
func (r *Resolver) keptIn(value *access.Path) []keptValue {
	if value.Step.Kind != access.Deref {
		return nil
	}
	variable := value.Variable()
	key := keptKey{variable.Class(), value.Parent != variable}
	kept, ok := r.kept[key]
	if ok {
		return kept
	}
	r.kept[key] = nil
	stores := r.Paths.ToField(variable.Step.Field)
	if variable.IsRoot() {
		stores = r.Paths.ToVariable(variable.Root.Value)
	}
	for _, store := range stores {
		owner := r.Paths.Of(store.Addr).Parent
		values := []ssa.Value{store.Val}
		if key.elements {
			values = appended(store.Val)
		}
		for _, value := range values {
			kept = r.trace(kept, store, keptValue{value, owner}, 0)
		}
	}
	r.kept[key] = kept
	return kept
}

func appended(slice ssa.Value) []ssa.Value {
	if call, ok := slice.(*ssa.Call); ok && code.Builtin(&call.Call) == "append" {
		slice = call.Call.Args[1]
	}
	elements, _ := code.Elements(slice)
	return slices.DeleteFunc(elements, func(element ssa.Value) bool { return element == nil })
}

// trace follows a stored parameter back to the arguments of setters and constructors.
func (r *Resolver) trace(kept []keptValue, at ssa.Instruction, k keptValue, depth int) []keptValue {
	const maxSetters = 2
	value := r.Paths.Unboxed(k.value)
	if constant, ok := value.(*ssa.Const); ok && constant.IsNil() || r.pkg.InTest(at.Pos()) {
		return kept
	}
	param, ok := value.(*ssa.Parameter)
	if !ok || depth == maxSetters || len(r.Paths.StaticCalls(param.Parent())) == 0 {
		return append(kept, k)
	}
	setter := r.bodies[param.Parent()]
	index := slices.Index(setter.Body.Params, param)
	for _, call := range r.Paths.StaticCalls(setter.Body) {
		args := call.Common().Args
		next := keptValue{args[index], k.owner}
		if k.owner != nil {
			next.owner = summary.Closure{Func: setter}.Call(r.Paths.All(args)).Binding.Apply(k.owner)
		}
		kept = r.trace(kept, call, next, depth+1)
	}
	return kept
}

// keptFuncs returns the callbacks that may be in the variable that value was read from.
func (r *Resolver) keptFuncs(value *access.Path) (funcs []summary.Closure) {
	kept := r.keptIn(value)
	// A function that reads the field and then replaces it has the old callback, not its own.
	if len(kept) == 0 || len(kept) > maxTargets || r.hasTwins(value.OwnerType()) || value.Root.Func != nil && r.Paths.Reassigns(value.Root.Func, value) {
		return nil
	}
	for _, k := range kept {
		for _, closure := range r.Evident(r.Paths.Of(k.value)) {
			if k.owner != nil {
				closure.Binding = closure.Binding.Then(r.rebase(k, value.Variable()))
			}
			funcs = append(funcs, closure)
		}
	}
	return funcs
}

// hasTwins reports whether one struct of the package has two fields of that type. Each then has callbacks of its own.
func (r *Resolver) hasTwins(typeName string) bool {
	if r.twins != nil {
		return r.twins[typeName]
	}
	r.twins = map[string]bool{}
	scope := r.pkg.Types.Scope()
	for _, name := range scope.Names() {
		structure, ok := scope.Lookup(name).Type().Underlying().(*types.Struct)
		seen := map[string]bool{}
		for i := 0; ok && i < structure.NumFields() && !r.pkg.InTest(scope.Lookup(name).Pos()); i++ {
			held := access.TypeName(structure.Field(i).Type())
			r.twins[held], seen[held] = r.twins[held] || seen[held], held != ""
		}
	}
	return r.twins[typeName]
}

// rebase restates what a callback captured in terms of the field that it is called through.
func (r *Resolver) rebase(k keptValue, field *access.Path) access.Binding {
	binding := access.Binding{{From: k.owner, To: field.Parent}}
	if maker := k.value.Parent(); maker != nil && code.Outermost(maker).Signature.Recv() != nil {
		receiver := code.Outermost(maker).Params[0]
		binding = append(binding, access.Substitution{From: r.Paths.Of(receiver), To: r.Paths.Creator(field, receiver.Type())})
	}
	return binding
}
