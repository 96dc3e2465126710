package sharing

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
)

// reach says who can get at a new object.
type reach uint8

const (
	private reach = iota // only the goroutine that made it
	spawned              // also the function literals and goroutines that it hands it to
	escaped              // anyone: it is stored or returned
)

// reachOf follows a pointer, and the pointers into its object, through all their uses.
func (x *Index) reachOf(pointer ssa.Value) reach {
	known, ok := x.reach[pointer]
	if ok || pointer.Referrers() == nil {
		return known
	}
	x.reach[pointer] = private // Recursion adds nothing.
	for _, use := range *pointer.Referrers() {
		known = max(known, x.reachThrough(pointer, use))
	}
	x.reach[pointer] = known
	return known
}

func (x *Index) reachThrough(pointer ssa.Value, use ssa.Instruction) reach {
	switch use := use.(type) {
	case *ssa.FieldAddr, *ssa.Extract, *ssa.MakeInterface, *ssa.ChangeType:
		return x.reachOf(use.(ssa.Value))
	case *ssa.UnOp:
		if x.Paths.Of(use).Derefs == 0 && !access.IsAggregate(use.Type()) && x.Paths.Underlying(use) != use {
			return x.reachOf(use) // The pointer is read back from its variable.
		}
		return private
	case *ssa.Store:
		if cell, ok := use.Addr.(*ssa.Alloc); ok && use.Val == pointer && x.Paths.OnlyValue(cell) != nil {
			return x.reachOf(cell)
		}
		if use.Val != pointer || access.IsAggregate(pointer.Type()) {
			return private
		}
	case *ssa.MakeClosure:
		literal := use.Fn.(*ssa.Function)
		return max(x.reachOf(literal.FreeVars[slices.Index(use.Bindings, pointer)]), x.reachOf(use))
	case *ssa.Go:
		return max(spawned, x.reachInCall(pointer, use.Common()))
	case ssa.CallInstruction:
		return x.reachInCall(pointer, use.Common())
	case *ssa.BinOp:
		return private
	}
	return escaped
}

func (x *Index) reachInCall(pointer ssa.Value, call *ssa.CallCommon) reach {
	index := slices.Index(call.Args, pointer)
	if index < 0 {
		return private // It is the function that is called.
	}
	if _, isLiteral := x.Paths.Underlying(pointer).(*ssa.MakeClosure); isLiteral {
		return spawned
	}
	callee := call.StaticCallee()
	switch {
	case callee == nil:
	case x.Func(code.Generic(callee)) != nil:
		return x.reachOf(code.Generic(callee).Params[index])
	case index == 0 && callee.Signature.Recv() != nil:
		return private // Another package's methods seldom keep their receiver.
	}
	return escaped
}
