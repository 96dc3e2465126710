package effects

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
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

// IsInOneRound reports whether instr runs only when a loop's counter or item has one particular value.
func (g *Graph) IsInOneRound(instr ssa.Instruction) bool {
	for branch, taken := range code.Guards(instr) {
		test := g.Logic.IsTrue(g.Paths.Of(branch.Cond))
		counter := test.X.Root.Value
		if step, ok := counter.(*ssa.BinOp); ok && step.Op == token.ADD {
			counter = step.X
		}
		phi, ok := counter.(*ssa.Phi)
		isItem := test.X.Step.Kind == access.Deref && test.X.Parent.Step.Kind == access.Elem
		if (isItem || ok && code.IsLoopHeader(phi.Block()) && test.X.IsRoot()) && !test.Less && test.True == taken && test.Y.Root.Constant != nil {
			return true
		}
	}
	return false
}
