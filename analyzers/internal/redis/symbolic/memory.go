package symbolic

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// memory describes addresses and what is loaded from them.
func (e *Evaluator) memory(v ssa.Value) *term.Term {
	if addr := code.Loaded(v); addr != nil {
		if variable := code.Variable(addr); variable != nil {
			return e.variable(variable, v.(ssa.Instruction))
		}
		return e.Of(addr)
	}
	switch v := v.(type) {
	case *ssa.Alloc:
		return e.variable(v, nil)
	case *ssa.FreeVar:
		if variable := code.Variable(v); variable != nil {
			return e.Of(variable)
		}
	case *ssa.Global:
		return e.Global(v)
	case *ssa.FieldAddr:
		return e.field(v.X, v.Field)
	case *ssa.Field:
		return e.field(v.X, v.Field)
	case *ssa.IndexAddr:
		if index, ok := v.Index.(*ssa.Const); ok {
			return term.Index(e.Of(v.X), int(index.Int64()))
		}
	}
	return nil
}

func structOf(typ types.Type) *types.Struct {
	fields, _ := code.Deref(typ).Underlying().(*types.Struct)
	return fields
}

// variable describes the content of a local variable at load, or at any time if load is nil.
func (e *Evaluator) variable(variable *ssa.Alloc, load ssa.Instruction) *term.Term {
	stores := code.Stores(variable)
	_, isStruct := code.Deref(variable.Type()).Underlying().(*types.Struct)
	switch {
	case isStruct && len(stores) == 0:
		return e.record(variable, variable)
	case load != nil && (isStruct && partlyAssigned(variable) || escapes(variable)):
		return e.opaque(variable)
	case load == nil && isStruct && (partlyAssigned(variable) || escapes(variable) && e.stores.changes(structOf(variable.Type()))):
		return nil
	}
	var values []*term.Term
	visible, initialised := visibleStores(stores, load)
	for _, store := range visible {
		values = append(values, e.Of(store.Val))
	}
	if !initialised && !code.IsBasic(code.Deref(variable.Type()), types.IsString) {
		values = append(values, term.Zero())
	}
	if value := term.OneOf(values...); value.Kind != term.Opaque || value.Name != "" {
		return value
	}
	return e.opaque(variable)
}

// visibleStores drops the assignments that cannot be the last before load, and
// reports whether one of the others has certainly happened.
func visibleStores(stores []*ssa.Store, load ssa.Instruction) ([]*ssa.Store, bool) {
	if len(stores) == 1 || load == nil {
		return stores, len(stores) > 0
	}
	var latest *ssa.Store
	for _, store := range stores {
		if at := seenFrom(store.Parent(), load); at != nil && code.Dominates(store, at) &&
			(latest == nil || store.Parent() != latest.Parent() || code.Dominates(latest, store)) {
			latest = store
		}
	}
	return slices.DeleteFunc(stores, func(store *ssa.Store) bool {
		overwritten := latest != nil && code.Dominates(store, latest)
		return overwritten || store.Parent() == load.Parent() && !code.Reaches(store, load)
	}), latest != nil
}

// seenFrom returns the instruction of fn that is instr or makes the closure around it.
func seenFrom(fn *ssa.Function, instr ssa.Instruction) ssa.Instruction {
	for instr.Parent() != fn {
		closure := code.Creation(instr.Parent())
		if closure == nil {
			return nil
		}
		instr = closure
	}
	return instr
}

func partlyAssigned(variable *ssa.Alloc) bool {
	for user := range code.Uses(variable) {
		if field, ok := user.(*ssa.FieldAddr); ok && slices.ContainsFunc(code.Users(field), isStore) {
			return true
		}
	}
	return false
}

func isStore(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.Store)
	return ok
}

// escapes reports whether other code gets the address addr.
func escapes(addr ssa.Value) bool {
	for user, name := range code.Uses(addr) {
		switch user := user.(type) {
		case *ssa.UnOp, *ssa.FieldAddr:
		case *ssa.Store:
			if user.Val == name {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// record describes the struct at addr, inside the new object root, by the
// fields that keep the value they are given here.
func (e *Evaluator) record(addr ssa.Value, root *ssa.Alloc) *term.Term {
	fields := structOf(addr.Type())
	addresses := make([][]*ssa.FieldAddr, fields.NumFields())
	for user := range code.Uses(addr) {
		if field, ok := user.(*ssa.FieldAddr); ok {
			addresses[field.Field] = append(addresses[field.Field], field)
		}
	}
	shared := escapes(root)
	known := map[string]*term.Term{}
	for i, addresses := range addresses {
		field := fields.Field(i).Origin()
		if !worthDescribing(field.Type()) || shared && e.stores.changed[field] {
			continue
		}
		value := e.member(addresses, root)
		if value == nil && (!shared || e.private(field)) {
			value = term.Zero()
		}
		if value != nil {
			known[field.Name()] = value
		}
	}
	return term.Struct(e.opaque(addr), known)
}

// member returns nil if the field is not assigned.
func (e *Evaluator) member(addresses []*ssa.FieldAddr, root *ssa.Alloc) *term.Term {
	var values []*term.Term
	for _, addr := range addresses {
		if escapes(addr) {
			return term.Unknown()
		}
		for _, user := range code.Users(addr) {
			switch user := user.(type) {
			case *ssa.Store:
				values = append(values, e.Of(user.Val))
			case *ssa.FieldAddr:
				if slices.ContainsFunc(code.Users(user), isStore) {
					values = append(values, e.record(addr, root))
				}
			}
		}
	}
	if len(values) == 0 {
		return nil
	}
	return term.OneOf(values...)
}

// private reports whether this package makes every assignment to field.
func (e *Evaluator) private(field *types.Var) bool {
	return !field.Exported() && field.Pkg() == e.pkg.Types && !e.stores.lent[field]
}

func (e *Evaluator) field(base ssa.Value, index int) *term.Term {
	fields := structOf(base.Type())
	if fields == nil {
		return nil
	}
	field := fields.Field(index).Origin()
	path, name := code.TypeName(base.Type())
	description := term.Term{Name: path + "." + name + "." + field.Name(), Label: field.Name(), Duration: isDuration(field.Type())}
	description.Assignable = e.stores.changed[field]
	object := e.Of(base)
	if variable := code.Variable(base); variable != nil && len(code.Stores(variable)) > 0 && escapes(variable) && (description.Assignable || field.Exported()) {
		object = e.opaque(variable) // Whoever has its address may have filled the field in.
	}
	return term.Select(object, description, e.stored(field, fields))
}

// stored describes what the package puts into field, or returns nil.
func (e *Evaluator) stored(field *types.Var, of *types.Struct) *term.Term {
	const maxStores = 8
	value, ok := e.fields[field]
	stores := e.stores.toField[field]
	if ok || field.Pkg() != e.pkg.Types || len(stores) > maxStores || e.stores.lent[field] || !worthDescribing(field.Type()) {
		return value
	}
	e.fields[field] = nil
	var values []*term.Term
	for _, store := range stores {
		values = append(values, e.Of(store.Val).Resolve())
	}
	switch value = term.OneOf(values...); {
	case len(values) == 0 && e.private(field) && e.stores.fills(of) && code.IsBasic(field.Type(), types.IsNumeric):
		value = term.Zero()
	// An exported field's constant is only a default.
	case len(values) == 0, value.Kind == term.Opaque && value.Name == "", field.Exported() && value.Always((*term.Term).IsConstant):
		value = nil
	}
	e.fields[field] = value
	return value
}

// Global describes the content of a package variable, or returns nil.
func (e *Evaluator) Global(global *ssa.Global) *term.Term {
	object := global.Object()
	if object == nil || e.stores.lentGlobals[global] {
		return nil
	}
	if object.Pkg() != e.pkg.Types {
		if values := e.imported(object); len(values) == 1 {
			return values[0]
		}
		return nil
	}
	stores := e.stores.toGlobal[global]
	if len(stores) == 0 && !object.Exported() && code.IsBasic(object.Type(), types.IsNumeric) {
		return term.Zero()
	}
	if len(stores) == 0 {
		return embedded(e.pkg, object)
	}
	if len(stores) > 1 {
		return nil
	}
	value := e.Of(stores[0].Val).Resolve()
	if value.Open() {
		return nil
	}
	if !object.Exported() || !value.IsConstant() {
		return value
	}
	if value.Kind == term.Text {
		return &term.Term{Kind: term.Text, Name: value.Name, Assignable: true}
	}
	return nil
}
