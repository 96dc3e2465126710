// Package calls answers "what does this call run?": for static calls, function
// values, method values, interfaces and callbacks kept in fields.
package calls

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/source"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Resolver finds the targets of one package's calls.
type Resolver struct {
	Paths *access.Resolver

	pkg        *source.Package
	importFact func(*types.Func, *summary.Fact) bool

	bodies    map[*ssa.Function]*summary.Func
	declared  map[*types.Func]*summary.Func
	targets   map[*ssa.CallCommon][]summary.Closure
	guessed   map[*ssa.CallCommon]bool
	described map[*summary.Func]bool
	kept      map[keptKey][]keptValue
	boxed     map[string][]types.Type
	twins     map[string]bool
}

// NewResolver prepares an empty summary for each function of pkg.
func NewResolver(pkg *source.Package, importFact func(*types.Func, *summary.Fact) bool) *Resolver {
	r := &Resolver{
		Paths:      access.NewResolver(pkg.Funcs(), pkg.InTest),
		pkg:        pkg,
		importFact: importFact,
		bodies:     map[*ssa.Function]*summary.Func{},
		declared:   map[*types.Func]*summary.Func{},
		targets:    map[*ssa.CallCommon][]summary.Closure{},
		guessed:    map[*ssa.CallCommon]bool{},
		described:  map[*summary.Func]bool{},
		kept:       map[keptKey][]keptValue{},
	}
	r.Paths.Returned = r.returned
	for _, fn := range pkg.Funcs() {
		r.declare(fn)
	}
	return r
}

func (r *Resolver) declare(fn *ssa.Function) {
	f := &summary.Func{Name: "a func literal", Body: fn, Outcomes: summary.Returns()}
	for _, param := range fn.Params {
		f.Params = append(f.Params, r.Paths.Of(param))
	}
	for range fn.Signature.Results().Len() {
		f.Results = append(f.Results, summary.Result{Root: r.Paths.Placeholder()})
	}
	r.bodies[fn] = f
	if object, ok := fn.Object().(*types.Func); ok {
		f.Name, f.WrapsLock = summary.Name(object), wrapsLock(object)
		r.declared[object] = f
		if model := stdlib.Summary(object, r.Paths.Table); model != nil {
			r.declared[object] = model
		}
	}
}

func wrapsLock(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && access.IsLockMethod(fn.Name()) && access.IsMutex(receiver.Type())
}

// Func returns the summary that belongs to a body in this package.
func (r *Resolver) Func(fn *ssa.Function) *summary.Func { return r.bodies[fn] }

// function returns the summary of a declared function, or nil if nothing is known of it.
func (r *Resolver) function(fn *types.Func) *summary.Func {
	fn = fn.Origin()
	f, ok := r.declared[fn]
	if !ok {
		var fact summary.Fact
		if f = stdlib.Summary(fn, r.Paths.Table); f == nil && fn.Pkg() != nil && r.importFact(fn, &fact) {
			f = fact.Import(fn, r.Paths.Table)
			f.WrapsLock = wrapsLock(fn)
		}
		r.declared[fn] = f
	}
	return f
}

// Targets returns the functions that call may run, with their parameters
// bound. It is empty if they are not known.
func (r *Resolver) Targets(call *ssa.CallCommon) []summary.Closure {
	targets, ok := r.targets[call]
	if ok {
		return targets
	}
	r.targets[call] = nil // An argument may depend on this call through a field.
	var values []summary.Closure
	if call.IsInvoke() {
		values = r.implementations(call)
	} else if code.Builtin(call) == "" {
		values = r.Values(r.Paths.Of(call.Value))
	}
	if len(values) > 0 {
		args := r.Paths.All(call.Args)
		for _, value := range values {
			targets = append(targets, value.Call(args))
		}
	}
	r.targets[call] = targets
	return targets
}

// Values returns the functions that a function value may be.
func (r *Resolver) Values(value *access.Path) []summary.Closure {
	if value.IsRoot() {
		return r.Evident(value)
	}
	return r.keptFuncs(value)
}

// Evident returns the function that value is by its own definition, if any.
func (r *Resolver) Evident(value *access.Path) []summary.Closure {
	if !value.IsRoot() {
		return nil
	}
	switch v := value.Root.Value.(type) {
	case *ssa.Function:
		return r.unbound(v)
	case *ssa.MakeClosure:
		fn := v.Fn.(*ssa.Function)
		if method, ok := fn.Object().(*types.Func); ok {
			return r.method(r.Paths.Of(v.Bindings[0]), v.Bindings[0].Type(), method.Pkg(), method.Name())
		}
		return r.unbound(fn)
	case *ssa.Call:
		if result, binding := r.result(v, value.Root.Index); result != nil && result.Closure != nil {
			closure := *result.Closure
			closure.Binding = closure.Binding.Then(binding)
			return []summary.Closure{closure}
		}
	}
	return nil
}

func (r *Resolver) unbound(fn *ssa.Function) []summary.Closure {
	f := r.bodies[code.Generic(fn)]
	if object, ok := fn.Object().(*types.Func); ok {
		f = r.function(object)
	}
	if f == nil {
		return nil
	}
	return []summary.Closure{{Func: f}}
}

// Method returns the named method of object, if its dynamic type is evident.
func (r *Resolver) Method(object *access.Path, name string) []summary.Closure {
	if object.IsConcrete() {
		return r.method(object, object.Type(), r.pkg.Types, name)
	}
	return nil
}

// ValueMethod is Method for the value inside an interface, which has only the
// methods in its type's method set.
func (r *Resolver) ValueMethod(boxed ssa.Value, name string) (targets []summary.Closure, has bool) {
	box, ok := r.Paths.Underlying(boxed).(*ssa.MakeInterface)
	if !ok {
		return nil, false
	}
	if found, _, _ := types.LookupFieldOrMethod(box.X.Type(), false, r.pkg.Types, name); found == nil || r.isAddedByTest(found) {
		return nil, false
	}
	return r.method(r.Paths.Of(box.X), box.X.Type(), r.pkg.Types, name), true
}

func (r *Resolver) method(object *access.Path, typ types.Type, pkg *types.Package, name string) []summary.Closure {
	method, receiver := r.Paths.Method(object, typ, pkg, name)
	if method == nil || r.isAddedByTest(method) {
		return nil
	}
	return bindReceiver(r.function(method), receiver)
}

// isAddedByTest reports whether a test file declares method on a type of the code under test.
func (r *Resolver) isAddedByTest(method types.Object) bool {
	fn, ok := method.(*types.Func)
	if !ok || !r.pkg.InTest(fn.Pos()) {
		return false
	}
	receiver, ok := types.Unalias(code.Deref(fn.Signature().Recv().Type())).(*types.Named)
	return ok && !r.pkg.InTest(receiver.Obj().Pos())
}

func bindReceiver(f *summary.Func, receiver *access.Path) []summary.Closure {
	if f == nil {
		return nil
	}
	return []summary.Closure{{Func: f, Binding: access.Binding{{From: f.Params[0], To: receiver}}, Bound: 1}}
}
