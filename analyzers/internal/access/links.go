package access

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// A link is what every assignment to a field shows about where it points.
type link struct {
	// parent names the type that creates the field's owner and points it back at itself.
	parent string
	// locker is the mutex of a sync.Cond field, within the struct holder.
	holder, locker *Path
}

// linked returns the shorter path of a pointer that leads back to where
// variable was reached from, or nil.
func (r *Resolver) linked(variable *Path) *Path {
	field := variable.Step.Field
	switch {
	case field == nil:
		return nil
	case field.Owner == "sync.Cond" && field.Name == "L":
		return r.condLocker(variable.Parent.Variable())
	}
	// parent.children[i].parent is parent.
	container := variable.Parent.Variable()
	if container.Step.Kind != Select || container == variable.Parent || container.Root.Kind == Unknown {
		return nil
	}
	for container.Step.Field.Inner && container.Parent.Variable().Step.Kind == Select {
		container = container.Parent.Variable()
	}
	if owner := container.Step.Field.Owner; owner != "" && owner != field.Owner && owner == r.parentType(field) {
		return container.Parent
	}
	return nil
}

func (r *Resolver) parentType(field *Field) string {
	known, ok := r.links[field]
	if ok {
		return known.parent
	}
	for _, store := range r.ToField(field) {
		value := r.Unboxed(store.Val)
		if constant, ok := value.(*ssa.Const); ok && constant.IsNil() {
			continue
		}
		if _, constructing := r.base(store.Addr).(*ssa.Alloc); !constructing || hasTwin(store) || r.leadsDown(store, value) {
			known.parent = ""
			break
		}
		if r.isReceiver(value, true) {
			known.parent = TypeName(value.Type())
		}
	}
	r.links[field] = known
	return known.parent
}

// Creator returns the path of the object whose method made the callback that
// field holds. If the field's owner was reached from an object of that type,
// it is that object.
func (r *Resolver) Creator(field *Path, creator types.Type) *Path {
	captured := r.Intern(Field{Owner: field.Step.Field.Owner, Name: field.Step.Field.Name + "@" + TypeName(creator), Embedded: true})
	r.links[captured] = link{parent: TypeName(creator)}
	return field.Parent.Select(captured).Deref()
}

// hasTwin reports whether the struct has a second field of the stored type, as
// an edge has from and to. Neither is then known to lead back.
func hasTwin(store *ssa.Store) bool {
	addr := store.Addr.(*ssa.FieldAddr)
	structure, ok := code.Deref(addr.X.Type()).Underlying().(*types.Struct)
	for i := 0; ok && i < structure.NumFields(); i++ {
		if i != addr.Field && types.Identical(structure.Field(i).Type(), store.Val.Type()) {
			return true
		}
	}
	return false
}

// leadsDown reports whether store shows its field to hold children, as in a tree: a method puts a
// new object of its receiver's type there, or the field is an interface that takes any value.
func (r *Resolver) leadsDown(store *ssa.Store, value ssa.Value) bool {
	switch value.(type) {
	case *ssa.Alloc, *ssa.Call:
		receiver := code.Outermost(store.Parent()).Signature.Recv()
		return receiver != nil && TypeName(receiver.Type()) == TypeName(value.Type())
	case *ssa.Parameter:
		if results := store.Parent().Signature.Results(); results.Len() > 0 && TypeName(results.At(0).Type()) == TypeName(value.Type()) {
			return true // A scope or an overlay is derived from it.
		}
	}
	return types.IsInterface(value.Type()) && !r.isReceiver(value, true)
}

// isReceiver reports whether value is its method's receiver, or a new object,
// or a constructor's parameter that is given one of those.
func (r *Resolver) isReceiver(value ssa.Value, viaConstructor bool) bool {
	if _, isNew := value.(*ssa.Alloc); isNew {
		return true
	}
	param, ok := value.(*ssa.Parameter)
	if !ok {
		return false
	}
	fn := param.Parent()
	if fn.Signature.Recv() != nil && fn.Params[0] == param {
		return true
	}
	for i := 0; viaConstructor && i < len(fn.Params); i++ {
		for _, call := range r.calls[fn] {
			if fn.Params[i] == param && r.isReceiver(r.Unboxed(call.Common().Args[i]), false) {
				return true
			}
		}
	}
	return false
}

// condLocker returns the sibling mutex that the Cond in a field was made with, or nil.
func (r *Resolver) condLocker(cond *Path) *Path {
	if cond.Step.Kind != Select {
		return nil
	}
	field := cond.Step.Field
	known, ok := r.links[field]
	if !ok {
		r.links[field] = known // Resolving the stores asks again.
		known = r.findCondLocker(field)
		r.links[field] = known
	}
	if known.locker == nil {
		return nil
	}
	return Binding{{known.holder, cond.Parent}}.Apply(known.locker)
}

func (r *Resolver) findCondLocker(field *Field) link {
	var found link
	consider := func(cond, locker *Path) {
		if cond.Step.Field == field && locker.HasPrefix(cond.Parent) {
			found = link{holder: cond.Parent, locker: locker}
		}
	}
	for _, store := range r.ToField(field) {
		if call, ok := r.Underlying(store.Val).(*ssa.Call); ok && len(call.Call.Args) == 1 {
			consider(r.Of(store.Addr), r.Of(call.Call.Args[0]))
		}
	}
	for _, store := range r.ToField(r.CondLocker()) {
		consider(r.Of(store.Addr).Parent.Variable(), r.Of(store.Val))
	}
	return found
}

// CondLocker returns the field sync.Cond.L.
func (t *Table) CondLocker() *Field { return t.Intern(Field{Owner: "sync.Cond", Name: "L"}) }
