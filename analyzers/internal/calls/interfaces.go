package calls

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// maxTargets is where a call stops being determined and starts being "anything".
const maxTargets = 4

// implementations resolves a call through an interface, by the best evidence there is.
func (r *Resolver) implementations(call *ssa.CallCommon) []summary.Closure {
	object, method := r.Paths.Of(call.Value), call.Method
	if object.IsConcrete() {
		return r.method(object, object.Type(), method.Pkg(), method.Name())
	}
	candidates := r.keptTypes(object)
	if locker := stdlib.AsLocker(method, r.Paths.Table); locker != nil && len(candidates) != 1 {
		return bindReceiver(locker, object)
	}
	if model := r.function(method); model != nil && len(candidates) == 0 {
		return bindReceiver(model, object)
	}
	if len(candidates) == 0 {
		// A decorator is one implementation among others that are out of view.
		candidates = slices.DeleteFunc(slices.Clone(r.convertedTo(call.Value.Type())), func(t types.Type) bool { return wraps(t, call.Value.Type()) })
	}
	var targets []summary.Closure
	r.guessed[call] = len(candidates) > 1 && len(r.keptTypes(object)) == 0
	for i := 0; i < len(candidates) && len(candidates) <= maxTargets; i++ {
		if access.TypeName(candidates[i]) == object.OwnerType() && object.OwnerType() != "" {
			continue // A decorator implements the interface too, but is not what it wraps.
		}
		targets = append(targets, r.method(object, candidates[i], method.Pkg(), method.Name())...)
	}
	// Another package's method that only panics is a stub. The type that is in use there is not exported.
	return slices.DeleteFunc(targets, func(target summary.Closure) bool { return target.Func.Body == nil && len(target.Func.Outcomes) == 0 })
}

// IsLocker reports whether an interface value is treated as a mutex by itself, for want of knowing its type.
func (r *Resolver) IsLocker(value ssa.Value) bool {
	object := r.Paths.Of(value)
	return !object.IsConcrete() && len(r.keptTypes(object)) != 1
}

// IsGuess reports whether instr calls one of several implementations, with nothing to say that any one of them gets there.
func (r *Resolver) IsGuess(instr ssa.Instruction) bool {
	call, ok := instr.(ssa.CallInstruction)
	return ok && call.Common().IsInvoke() && r.guessed[call.Common()]
}

// HasAlternatives reports whether instr calls one of several functions, depending on what its object was given.
func (r *Resolver) HasAlternatives(instr ssa.Instruction) bool {
	call, ok := instr.(ssa.CallInstruction)
	return ok && len(r.Targets(call.Common())) > 1
}

// keptTypes returns the types that the package stores in the variable that
// object was read from, or nothing if one of them is not known.
func (r *Resolver) keptTypes(object *access.Path) (kept []types.Type) {
	for _, value := range r.keptIn(object) {
		typ := r.Paths.Unboxed(value.value).Type()
		if types.IsInterface(typ) {
			return nil
		}
		kept = addType(kept, typ)
	}
	return kept
}

// convertedTo returns the types that this package uses as iface. For another
// package's interface it settles for the one type that implements it there.
func (r *Resolver) convertedTo(iface types.Type) []types.Type {
	named, ok := types.Unalias(iface).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.TypeArgs().Len() > 0 {
		return nil
	}
	home := named.Obj().Pkg()
	if home != r.pkg.Types {
		return r.soleImplementation(named, home)
	}
	if r.boxed == nil {
		r.indexConversions()
	}
	if boxed := r.boxed[access.TypeName(named)]; len(boxed) > 0 {
		return boxed
	}
	return r.soleImplementation(named, home)
}

func (r *Resolver) soleImplementation(iface *types.Named, home *types.Package) []types.Type {
	key := "=" + access.TypeName(iface)
	if r.boxed == nil {
		r.indexConversions()
	}
	found, ok := r.boxed[key]
	methods := iface.Underlying().(*types.Interface)
	// Only a direct import's exported types are visible in every driver, and
	// too many types have any one method by chance.
	if ok || methods.NumMethods() < 2 || home != r.pkg.Types && !slices.Contains(r.pkg.Types.Imports(), home) {
		return found
	}
	for _, name := range home.Scope().Names() {
		object, ok := home.Scope().Lookup(name).(*types.TypeName)
		if !ok || !object.Exported() && home != r.pkg.Types || r.pkg.InTest(object.Pos()) {
			continue
		}
		if named, ok := object.Type().(*types.Named); ok && named.TypeParams().Len() == 0 && types.Implements(types.NewPointer(named), methods) {
			found = append(found, types.NewPointer(named))
		}
	}
	if len(found) != 1 || home != r.pkg.Types && len(r.boxed[access.TypeName(iface)]) > 0 && !types.Identical(found[0], r.boxed[access.TypeName(iface)][0]) {
		found = nil
	}
	r.boxed[key] = found
	return found
}

func (r *Resolver) indexConversions() {
	r.boxed = map[string][]types.Type{}
	for _, fn := range r.pkg.Funcs() {
		if r.pkg.InTest(fn.Pos()) {
			continue
		}
		for instr := range code.Instructions(fn) {
			if box, ok := instr.(*ssa.MakeInterface); ok {
				if name := access.TypeName(box.Type()); name != "" && len(r.boxed[name]) <= maxTargets {
					r.boxed[name] = addType(r.boxed[name], box.X.Type())
				}
			}
		}
	}
}

func addType(list []types.Type, typ types.Type) []types.Type {
	if slices.ContainsFunc(list, func(known types.Type) bool { return types.Identical(known, typ) }) {
		return list
	}
	return append(list, typ)
}

// wraps reports whether t is a struct, or points to one, with a field of type iface.
func wraps(t, iface types.Type) bool {
	structure, ok := code.Deref(t).Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(structure.Fields()), func(field *types.Var) bool { return types.Identical(field.Type(), iface) })
}
