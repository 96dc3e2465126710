package effects

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// loops records, for each block, the headers of the loops that it is in.
type loops struct{ headers [][]*ssa.BasicBlock }

func (f *Func) loopsAround(block *ssa.BasicBlock) []*ssa.BasicBlock {
	if f.loops == nil {
		f.loops = &loops{make([][]*ssa.BasicBlock, len(f.Body.Blocks))}
		for _, header := range f.Body.Blocks {
			for _, latch := range header.Preds {
				if header.Dominates(latch) {
					f.loops.mark(latch, header)
				}
			}
		}
	}
	return f.loops.headers[block.Index]
}

func (l *loops) mark(block, header *ssa.BasicBlock) {
	if slices.Contains(l.headers[block.Index], header) {
		return
	}
	l.headers[block.Index] = append(l.headers[block.Index], header)
	for i := 0; i < len(block.Preds) && block != header; i++ {
		l.mark(block.Preds[i], header)
	}
}

// Loops returns the headers of the loops around instr in which same, if it is
// not nil, names one thing throughout.
func (f *Func) Loops(instr ssa.Instruction, same *access.Path) (headers []*ssa.BasicBlock) {
	for _, header := range f.loopsAround(instr.Block()) {
		if same == nil || !f.Varies(same, header) {
			headers = append(headers, header)
		}
	}
	return headers
}

// InLoop reports whether Loops finds any.
func (f *Func) InLoop(instr ssa.Instruction, same *access.Path) bool {
	return len(f.Loops(instr, same)) > 0
}

// Varies reports whether path may name another thing in each iteration of a loop.
func (f *Func) Varies(path *access.Path, header *ssa.BasicBlock) bool {
	return path.DependsOn(func(value ssa.Value) bool {
		instr, ok := value.(ssa.Instruction)
		return ok && instr.Parent() == f.Body && slices.Contains(f.loopsAround(instr.Block()), header)
	})
}

// IsJoined reports whether f may wait for the goroutine that it starts at
// spawn: before it returns or, given a loop's header, within the same iteration.
func (f *Func) IsJoined(spawn ssa.Instruction, header *ssa.BasicBlock) bool {
	return slices.ContainsFunc(f.joins(), func(join ssa.Instruction) bool {
		if _, deferred := join.(*ssa.Defer); deferred {
			return header == nil
		}
		return !access.Precedes(join, spawn) && (header == nil || slices.Contains(f.loopsAround(join.Block()), header))
	})
}

// JoinsBetween reports whether f waits for other goroutines after first and before second.
func (f *Func) JoinsBetween(first, second ssa.Instruction) bool {
	return slices.ContainsFunc(f.joins(), func(join ssa.Instruction) bool {
		_, deferred := join.(*ssa.Defer)
		return !deferred && access.Precedes(first, join) && !access.Precedes(second, join) && join != second
	})
}

// joins returns the instructions at which f waits for a WaitGroup or a channel.
func (f *Func) joins() (joins []ssa.Instruction) {
	for _, step := range f.Steps {
		if receive, ok := step.Instr.(*ssa.UnOp); ok && receive.Op == token.ARROW {
			joins = append(joins, receive)
		} else if sel, ok := step.Instr.(*ssa.Select); ok && sel.Blocking {
			joins = append(joins, sel)
		}
	}
	for _, call := range f.Calls {
		if call.Timing == summary.Now && slices.ContainsFunc(call.Callee.Func.Effects, func(e *summary.Effect) bool {
			return e.Kind == summary.Join || e.Kind == summary.Receive
		}) {
			joins = append(joins, call.At)
		}
	}
	return joins
}

// FollowsJoin reports whether f has waited for a WaitGroup, or for a signal, on every way to instr.
func (f *Func) FollowsJoin(instr ssa.Instruction) bool {
	return slices.ContainsFunc(f.joins(), func(join ssa.Instruction) bool {
		_, deferred := join.(*ssa.Defer)
		return !deferred && access.Precedes(join, instr) && !f.InLoop(join, nil)
	})
}
