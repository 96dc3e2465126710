package calls

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// result returns the description of one result of call, and the binding to read it with.
func (r *Resolver) result(call *ssa.Call, index int) (*summary.Result, access.Binding) {
	targets := r.Targets(&call.Call)
	if len(targets) != 1 || index >= len(targets[0].Func.Results) {
		return nil, nil
	}
	r.DescribeResults(targets[0].Func)
	return &targets[0].Func.Results[index], targets[0].Binding
}

// returned is the engine's answer when a path runs into a call.
func (r *Resolver) returned(call *ssa.Call, index int, own *access.Path) access.Returned {
	result, binding := r.result(call, index)
	if result == nil {
		return access.Returned{}
	}
	binding = append(access.Binding{{From: result.Root, To: own}}, binding...)
	if result.Alias != nil {
		alias := binding.Apply(result.Alias)
		if alias.Inside(call.Parent()) != alias {
			alias = nil
		}
		return access.Returned{Alias: alias}
	}
	returned := access.Returned{Fresh: result.Fresh}
	for _, content := range result.Contents {
		content.Variable = binding.Apply(content.Variable)
		if content.Value != nil {
			content.Value = binding.Apply(content.Value).Inside(call.Parent())
		}
		returned.Contents = append(returned.Contents, content)
	}
	return returned
}

// DescribeResults fills in what f returns: a new object, an existing one or a function.
func (r *Resolver) DescribeResults(f *summary.Func) {
	if f.Body == nil || r.described[f] {
		return
	}
	r.described[f] = true
	for i := range f.Results {
		if value, orNil := r.onlyResult(f.Body, i); value != nil && !hidesLock(f.Body.Signature.Results().At(i).Type(), value) {
			r.describe(f.Body, &f.Results[i], value, orNil)
		}
	}
}

// hidesLock reports whether value is returned as an interface, and locks without being a mutex.
// Callers take it for a mutex, but it may be a new handle on a lock that others share.
func hidesLock(declared types.Type, value *access.Path) bool {
	if !types.IsInterface(declared) || !value.IsRoot() || value.Root.Kind != access.Local || access.IsMutex(value.Type()) {
		return false
	}
	lock, _, _ := types.LookupFieldOrMethod(value.Type(), true, nil, "Lock")
	return lock != nil
}

// onlyResult returns the one thing, other than nil, that fn returns at index.
func (r *Resolver) onlyResult(fn *ssa.Function, index int) (only *access.Path, orNil bool) {
	for _, block := range fn.Blocks {
		ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		if !ok || block == fn.Recover {
			continue
		}
		switch path := r.Paths.Of(r.Paths.ReturnedValue(ret, index)); {
		case path == r.Paths.Nil():
			orNil = true
		case only != nil && path != only:
			return nil, false
		default:
			only = path
		}
	}
	return only, orNil
}

func (r *Resolver) describe(fn *ssa.Function, result *summary.Result, value *access.Path, orNil bool) {
	if closures := r.Evident(value); len(closures) == 1 && code.IsFunc(value.Type()) {
		if !r.keepsFlag(value.Root.Value) {
			result.Closure = &closures[0]
		}
		return
	}
	switch {
	case value.IsRoot() && r.Paths.IsFresh(value) && value.Root.Func == fn:
		result.Fresh = true
		result.Contents = r.contents(fn, value, result.Root)
	case !orNil && value.Exact() && value.Outside(fn) == value && value.Root.Kind != access.Const && !r.Paths.Reassigns(fn, value):
		result.Alias = value
	}
}

// keepsFlag reports whether function captures a flag that changes, which its callers cannot know the state of.
func (r *Resolver) keepsFlag(function ssa.Value) bool {
	closure, ok := function.(*ssa.MakeClosure)
	return ok && slices.ContainsFunc(closure.Bindings, func(captured ssa.Value) bool {
		cell, ok := captured.(*ssa.Alloc)
		return ok && code.IsBasic(code.Deref(cell.Type()), types.IsBoolean) && (r.Paths.OnlyValue(cell) == nil || !r.Paths.IsPrivate(cell))
	})
}

// contents restates what the new object holds for the callers of fn.
func (r *Resolver) contents(fn *ssa.Function, object, root *access.Path) (contents []access.Content) {
	asResult := access.Binding{{From: object, To: root}}
	for _, content := range r.Paths.Contents(object) {
		content.Variable = asResult.Apply(content.Variable)
		switch value := content.Value; {
		case value == nil || r.Paths.IsFresh(value) && value.Root != object.Root && value.Root.Func == fn:
			content.Value, content.Copied = nil, false
		case value.Root.Kind == access.Const:
			content.Value = r.Paths.Unknown()
		default:
			content.Value = value.Outside(fn)
		}
		contents = append(contents, content)
	}
	return contents
}
