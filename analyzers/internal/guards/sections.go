package guards

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// mayBeCursor reports whether write may move the position of an object's only reader. A read lock that
// lasts through a long operation often just keeps the object open. Maps and lists are no such position.
func (x *Index) mayBeCursor(write effects.Event, hold held.Hold) bool {
	if write.Effect().Remote() == nil && x.changesContainer(write.Effect().Origin()) {
		return false
	}
	inSection := func(step held.Step) bool {
		return slices.ContainsFunc(step.States[0].Holds, func(h held.Hold) bool { return h.At == hold.At })
	}
	if slices.ContainsFunc(write.Func.Steps, func(step held.Step) bool { return inSection(step) && takesTime(step) }) {
		return true
	}
	return write.Via.Through(func(at ssa.Instruction) bool { return slices.ContainsFunc(x.Func(at.Parent()).Steps, takesTime) }) != nil
}

// changesContainer reports whether write inserts into a map or a slice, removes from it or reorders it.
func (x *Index) changesContainer(write *summary.Effect) bool {
	store, assigns := write.At.(*ssa.Store)
	return write.Path.Step.Kind == access.Entries || assigns && code.IsSlice(store.Val.Type()) && x.updatesInPlace(Use{At: store, Path: write.Path, Write: true})
}

// takesTime reports whether step waits for a channel, or makes a call that can fail, as I/O can.
func takesTime(step held.Step) bool {
	switch instr := step.Instr.(type) {
	case *ssa.Select:
		return instr.Blocking
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	case *ssa.Call:
		results := instr.Call.Signature().Results()
		if results.Len() == 0 || !code.IsError(results.At(results.Len()-1).Type()) || stdlib.StaysInMemory(&instr.Call) {
			return false
		}
		// A function whose only result goes untested makes an error, as fmt.Errorf does.
		return results.Len() > 1 || instr.Call.IsInvoke() || slices.ContainsFunc(code.Users(instr), func(user ssa.Instruction) bool {
			_, tests := user.(*ssa.BinOp)
			return tests
		})
	}
	return false
}
