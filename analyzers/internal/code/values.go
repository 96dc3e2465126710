// Package code answers structural questions about SSA for both engines:
// what a call names, which variable a closure captures, what runs before what.
package code

import (
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Instructions yields the instructions of fn in block order.
func Instructions(fn *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if !yield(instr) {
					return
				}
			}
		}
	}
}

// Outermost returns the declared function that fn is, or is a literal in.
func Outermost(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

// Generic returns the function that fn is an instance of, or else fn.
func Generic(fn *ssa.Function) *ssa.Function {
	if origin := fn.Origin(); origin != nil {
		return origin
	}
	return fn
}

// Builtin returns the name of the built-in function that call calls, or "".
func Builtin(call *ssa.CallCommon) string {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

// Users returns the instructions that use v.
func Users(v ssa.Value) []ssa.Instruction {
	if users := v.Referrers(); users != nil {
		return *users
	}
	return nil
}

// Creation returns the instruction that makes the closure fn, if it captures anything.
func Creation(fn *ssa.Function) *ssa.MakeClosure {
	for _, user := range Users(fn) {
		if closure, ok := user.(*ssa.MakeClosure); ok && closure.Fn == fn {
			return closure
		}
	}
	return nil
}

// Variable returns the local variable at addr, through any capture, or nil.
func Variable(addr ssa.Value) *ssa.Alloc {
	if free, ok := addr.(*ssa.FreeVar); ok {
		if closure := Creation(free.Parent()); closure != nil {
			return Variable(closure.Bindings[slices.Index(free.Parent().FreeVars, free)])
		}
	}
	variable, _ := addr.(*ssa.Alloc)
	return variable
}

// Uses returns the instructions that use variable, here or in a closure, each
// with the name that the variable has there.
func Uses(variable ssa.Value) iter.Seq2[ssa.Instruction, ssa.Value] {
	return func(yield func(ssa.Instruction, ssa.Value) bool) { yieldUses(variable, yield) }
}

func yieldUses(variable ssa.Value, yield func(ssa.Instruction, ssa.Value) bool) bool {
	for _, user := range Users(variable) {
		var more bool
		if closure, ok := user.(*ssa.MakeClosure); ok && closure.Fn.(*ssa.Function).Parent() != nil {
			more = yieldUses(closure.Fn.(*ssa.Function).FreeVars[slices.Index(closure.Bindings, variable)], yield)
		} else {
			more = yield(user, variable)
		}
		if !more {
			return false
		}
	}
	return true
}

// Stores returns the assignments to variable.
func Stores(variable *ssa.Alloc) []*ssa.Store {
	var stores []*ssa.Store
	for user, addr := range Uses(variable) {
		if store, ok := user.(*ssa.Store); ok && store.Addr == addr {
			stores = append(stores, store)
		}
	}
	return stores
}

// Loaded returns the address that v is read from, or nil.
func Loaded(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// Converted returns the operand of v if v only changes its type, or nil.
func Converted(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return v.X
	case *ssa.ChangeType:
		return v.X
	case *ssa.ChangeInterface:
		return v.X
	case *ssa.Convert:
		return v.X
	case *ssa.MultiConvert:
		return v.X
	case *ssa.TypeAssert:
		if !v.CommaOk {
			return v.X
		}
	}
	return nil
}

// Origin looks through conversions, and variables that are assigned once.
func Origin(v ssa.Value) ssa.Value {
	const maxHops = 8 // A variable may be assigned to itself.
	for range maxHops {
		if operand := Converted(v); operand != nil {
			v = operand
			continue
		}
		variable := Variable(Loaded(v))
		if variable == nil {
			break
		}
		stores := Stores(variable)
		if len(stores) != 1 {
			break
		}
		v = stores[0].Val
	}
	return v
}

// Function returns the function that v evidently is, and its receiver if v is a method value.
func Function(v ssa.Value) (fn *ssa.Function, receiver []ssa.Value) {
	if !IsFunc(v.Type()) {
		return nil, nil
	}
	switch v := Origin(v).(type) {
	case *ssa.Function:
		return v, nil
	case *ssa.MakeClosure:
		if fn = v.Fn.(*ssa.Function); fn.Parent() == nil {
			return fn, v.Bindings
		}
	}
	return fn, nil
}

// Literal returns the function literal that v evidently is, or nil.
func Literal(v ssa.Value) *ssa.Function {
	if fn, _ := Function(v); fn != nil && fn.Parent() != nil {
		return fn
	}
	return nil
}

// Object returns the declaration of fn, or nil for a literal.
func Object(fn *ssa.Function) *types.Func {
	if object, ok := fn.Object().(*types.Func); ok {
		return object.Origin()
	}
	return nil
}

// Callee returns the function or interface method that call names, if any, and
// the arguments, the receiver first.
func Callee(call *ssa.CallCommon) (*types.Func, []ssa.Value) {
	if call.IsInvoke() {
		return call.Method.Origin(), slices.Concat([]ssa.Value{call.Value}, call.Args)
	}
	fn, receiver := Function(call.Value)
	if fn == nil {
		return nil, call.Args
	}
	return Object(fn), slices.Concat(receiver, call.Args)
}

// Elements returns the values in a slice literal or a list of variadic
// arguments. An element that is built in place appears as its address, and one
// that is not given as nil.
func Elements(v ssa.Value) ([]ssa.Value, bool) {
	const maxElements = 64
	slice, ok := v.(*ssa.Slice)
	if !ok || slice.Low != nil {
		return nil, false
	}
	if high, ok := slice.High.(*ssa.Const); ok && high.Int64() == 0 {
		return nil, true
	}
	array, ok := slice.X.(*ssa.Alloc)
	if !ok || slice.High != nil || array.Comment != "varargs" && array.Comment != "slicelit" {
		return nil, false
	}
	length := Deref(array.Type()).Underlying().(*types.Array).Len()
	if length > maxElements {
		return nil, false
	}
	elements := make([]ssa.Value, length)
	for _, user := range Users(array) {
		if addr, ok := user.(*ssa.IndexAddr); ok {
			elements[addr.Index.(*ssa.Const).Int64()] = addr
			for _, user := range Users(addr) {
				if store, ok := user.(*ssa.Store); ok {
					elements[addr.Index.(*ssa.Const).Int64()] = store.Val
				}
			}
		}
	}
	return elements, true
}

// CallsAny reports whether v is a call of a function or method with one of the names.
func CallsAny(v ssa.Value, names ...string) bool {
	call, ok := v.(*ssa.Call)
	if !ok {
		return false
	}
	callee, _ := Callee(&call.Call)
	return callee != nil && slices.Contains(names, callee.Name())
}
