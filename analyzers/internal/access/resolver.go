package access

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// A Resolver gives the values of one package their paths. A function literal
// shares the roots of the functions around it.
type Resolver struct {
	*Table
	*Stores

	// Returned tells what is known of a call's result. The caller sets it.
	Returned func(call *ssa.Call, index int, result *Path) Returned

	values  map[ssa.Value]*Path
	results map[result]*Path
	made    map[*Path][]Content
	fresh   map[*Path]bool
	links   map[*Field]link
	// numbers has the place of each instruction in the block that was last asked about.
	numbered *ssa.BasicBlock
	numbers  map[ssa.Instruction]int
}

// Returned describes one result of a function.
type Returned struct {
	// Alias is the existing thing that the result always is, or nil.
	Alias *Path
	// Fresh marks a result that the call allocates, with these Contents.
	Fresh    bool
	Contents []Content
}

type result struct {
	tuple ssa.Value
	index int
}

// NewResolver indexes the stores in funcs.
func NewResolver(funcs []*ssa.Function, inTest func(token.Pos) bool) *Resolver {
	r := &Resolver{
		values:  make(map[ssa.Value]*Path, expectedValues(funcs)),
		results: map[result]*Path{},
		made:    map[*Path][]Content{},
		fresh:   map[*Path]bool{},
		links:   map[*Field]link{},
	}
	r.Table = newTable(r.content)
	r.Stores = indexStores(funcs, r.Table, inTest)
	return r
}

// expectedValues estimates how many values will be given a path, which spares growing the largest map.
func expectedValues(funcs []*ssa.Function) int {
	instrs := 0
	for _, fn := range funcs {
		for _, block := range fn.Blocks {
			instrs += len(block.Instrs)
		}
	}
	return instrs * 3 / 4
}

// Of returns the path of v.
func (r *Resolver) Of(v ssa.Value) *Path {
	path := r.values[v]
	if path == nil {
		r.values[v] = r.unknown // A value that is defined in terms of itself is not known.
		if path = r.resolve(v); isComputedAfter(path, v) {
			path = r.local(v, 0, v.Type())
		}
		r.values[v] = path
	}
	return path
}

// isComputedAfter reports whether path is the result of an operator that v does not follow. Then v has read an earlier
// value of some variable, as in x.on = !x.on. Ruling that out keeps every chain of operands finite.
func isComputedAfter(path *Path, v ssa.Value) bool {
	switch path.Root.Value.(type) {
	case *ssa.UnOp, *ssa.BinOp:
		operator := path.Root.Value.(ssa.Instruction)
		use, ok := v.(ssa.Instruction)
		return ok && path.IsRoot() && code.IsBasic(v.Type(), types.IsBoolean) && use != operator && use.Parent() == operator.Parent() && !code.Dominates(operator, use)
	}
	return false
}

// All returns the paths of values.
func (r *Resolver) All(values []ssa.Value) []*Path {
	paths := make([]*Path, len(values))
	for i, v := range values {
		paths[i] = r.Of(v)
	}
	return paths
}

func (r *Resolver) resolve(v ssa.Value) *Path {
	if same := r.Underlying(v); same != v {
		return r.Of(same)
	}
	switch v := v.(type) {
	case *ssa.Parameter:
		return r.root(Root{Kind: Param, Name: v.Name(), Value: v, Func: v.Parent()}, v.Type())
	case *ssa.Global:
		path := r.Named(Global, v.Pkg.Pkg.Path()+"."+v.Name())
		path.Root.Value, path.typ = v, code.Deref(v.Type())
		return path
	case *ssa.Const:
		if v.Value == nil {
			return r.Nil()
		}
		return r.Named(Const, v.Value.ExactString())
	case *ssa.Function:
		return r.root(Root{Kind: Const, Name: v.String(), Value: v}, v.Type())
	case *ssa.FieldAddr:
		return r.Of(v.X).Select(r.FieldOf(v.X.Type(), v.Field))
	case *ssa.Field:
		return load(r.Of(v.X).Select(r.FieldOf(v.X.Type(), v.Field)), v.Type())
	case *ssa.IndexAddr:
		return r.Of(v.X).Elem(r.Of(v.Index))
	case *ssa.Index:
		return load(r.Of(v.X).Elem(r.Of(v.Index)), v.Type())
	case *ssa.UnOp:
		if v.Op == token.MUL && !r.isOverwritten(v) {
			return load(r.Of(v.X), v.Type())
		}
	case *ssa.Slice:
		if v.Low == nil {
			return r.Of(v.X)
		}
	case *ssa.ChangeInterface:
		return r.Of(v.X)
	case *ssa.MakeInterface:
		return r.boxed(v)
	case *ssa.Extract:
		return r.Result(v.Tuple, v.Index)
	case *ssa.Call, *ssa.Lookup, *ssa.TypeAssert:
		return r.Result(v, 0)
	case *ssa.BinOp:
		if v.Op == token.REM && r.Of(v.X).Root.Kind != Const {
			return r.Of(v.X).Extend(Step{Kind: Remainder, Index: r.Of(v.Y)})
		}
	case *ssa.Phi:
		return r.phi(v)
	}
	return r.local(v, 0, v.Type())
}

func (r *Resolver) local(v ssa.Value, index int, typ types.Type) *Path {
	return r.root(Root{Kind: Local, Value: v, Index: index, Func: v.Parent()}, typ)
}

func load(variable *Path, typ types.Type) *Path {
	if IsAggregate(typ) {
		return variable
	}
	return variable.Deref()
}

// boxed makes a struct that is used as a Locker stand for the mutex it embeds.
func (r *Resolver) boxed(v *ssa.MakeInterface) *Path {
	if code.Is(v.Type(), "sync", "Locker") {
		if _, receiver := r.Method(r.Of(v.X), v.X.Type(), nil, "Lock"); receiver != nil {
			return receiver
		}
	}
	return r.Of(v.X)
}

// Method finds the method of typ with that name, and the path of its receiver:
// object itself, or the embedded field that the method is promoted from.
func (r *Resolver) Method(object *Path, typ types.Type, pkg *types.Package, name string) (*types.Func, *Path) {
	found, indexes, _ := types.LookupFieldOrMethod(typ, true, pkg, name)
	method, ok := found.(*types.Func)
	if !ok {
		return nil, nil
	}
	for _, i := range indexes[:len(indexes)-1] {
		field := r.FieldOf(typ, i)
		typ = code.Deref(typ).Underlying().(*types.Struct).Field(i).Type()
		object = load(object.Select(field), typ)
	}
	return method, object
}

// Result returns the path of one of the values that tuple yields.
func (r *Resolver) Result(tuple ssa.Value, index int) *Path {
	key := result{tuple, index}
	if path := r.results[key]; path != nil {
		return path
	}
	typ := tuple.Type()
	if types, ok := typ.(*types.Tuple); ok && index < types.Len() {
		typ = types.At(index).Type()
	}
	own := r.local(tuple, index, typ)
	r.results[key] = own
	if same := r.yielded(tuple, own); same != nil {
		r.results[key] = same
	}
	return r.results[key]
}

// yielded returns the existing thing that own, a result of tuple, is, or nil.
func (r *Resolver) yielded(tuple ssa.Value, own *Path) *Path {
	index := own.Root.Index
	switch tuple := tuple.(type) {
	case *ssa.TypeAssert:
		if index == 0 {
			return r.Of(tuple.X)
		}
	case *ssa.Lookup:
		if index == 0 {
			return load(r.Of(tuple.X).Elem(r.Of(tuple.Index)), own.typ)
		}
	case *ssa.Next:
		const key, value = 1, 2
		container := r.Of(tuple.Iter.(*ssa.Range).X)
		if _, isPointer := own.typ.Underlying().(*types.Pointer); index == key && isPointer {
			member := container.Elem(own).Select(r.Intern(Field{Name: "@key", Inner: true, Embedded: true})).Deref()
			member.typ = own.typ
			return member // A map of pointers is a set of children.
		}
		if index == value && !tuple.IsString {
			return load(container.Elem(r.Result(tuple, key)), own.typ)
		}
	case *ssa.Call:
		if code.Builtin(&tuple.Call) == "len" {
			return r.Of(tuple.Call.Args[0]).Extend(Step{Kind: Len})
		}
		returned := r.Returned(tuple, index, own)
		if returned.Fresh {
			r.fresh[own], r.made[own] = true, returned.Contents
		}
		return returned.Alias
	}
	return nil
}

func (r *Resolver) phi(v *ssa.Phi) *Path {
	own := r.local(v, 0, v.Type())
	for _, pred := range v.Block().Preds {
		if v.Block().Dominates(pred) {
			return own // a loop variable
		}
	}
	first := r.Of(v.Edges[0])
	for _, edge := range v.Edges[1:] {
		if r.Of(edge) != first {
			return own
		}
	}
	return first
}
