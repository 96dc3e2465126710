package code

import (
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

func earlier(a, b ssa.Instruction) bool {
	return slices.Index(a.Block().Instrs, a) < slices.Index(b.Block().Instrs, b)
}

// Dominates reports whether every path to b passes a first.
func Dominates(a, b ssa.Instruction) bool {
	if a.Block() == b.Block() {
		return earlier(a, b)
	}
	return a.Parent() == b.Parent() && a.Block().Dominates(b.Block())
}

// Reaches reports whether b can run after a.
func Reaches(a, b ssa.Instruction) bool {
	return a.Parent() == b.Parent() && (Dominates(a, b) || Reachable(a.Block())[b.Block()])
}

// Precedes reports whether b can run after a within one round of any loop.
func Precedes(a, b ssa.Instruction) bool {
	forward := func(from, to *ssa.BasicBlock) bool { return !to.Dominates(from) }
	return a.Parent() == b.Parent() && (Dominates(a, b) || reachable(a.Block(), forward)[b.Block()])
}

// LeadsTo reports whether control can go from a to b, and b does not precede a.
func LeadsTo(a, b ssa.Instruction) bool { return Reaches(a, b) && !Precedes(b, a) }

// Reachable returns the blocks that can run after start has ended.
func Reachable(start *ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	return reachable(start, func(_, _ *ssa.BasicBlock) bool { return true })
}

// IsLoopHeader reports whether a loop comes back to block.
func IsLoopHeader(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(block.Preds, block.Dominates)
}

// Loop returns the blocks of the innermost loop around instr, or nil.
func Loop(instr ssa.Instruction) map[*ssa.BasicBlock]bool {
	for head := instr.Block(); head != nil; head = head.Idom() {
		if !IsLoopHeader(head) {
			continue
		}
		body := map[*ssa.BasicBlock]bool{head: true}
		latches := slices.DeleteFunc(slices.Clone(head.Preds), func(pred *ssa.BasicBlock) bool { return !head.Dominates(pred) })
		for todo := latches; len(todo) > 0; todo = todo[1:] {
			if !body[todo[0]] {
				body[todo[0]] = true
				todo = append(todo, todo[0].Preds...)
			}
		}
		if body[instr.Block()] {
			return body
		}
	}
	return nil
}

func reachable(start *ssa.BasicBlock, follow func(from, to *ssa.BasicBlock) bool) map[*ssa.BasicBlock]bool {
	seen := map[*ssa.BasicBlock]bool{}
	for todo := []*ssa.BasicBlock{start}; len(todo) > 0; todo = todo[1:] {
		for _, next := range todo[0].Succs {
			if !seen[next] && follow(todo[0], next) {
				seen[next] = true
				todo = append(todo, next)
			}
		}
	}
	return seen
}

// Branch returns the two-way branch that block ends in, or nil.
func Branch(block *ssa.BasicBlock) *ssa.If {
	branch, _ := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	return branch
}

// Guards yields the branches that every path to instr has taken, and which way.
func Guards(instr ssa.Instruction) iter.Seq2[*ssa.If, bool] {
	return func(yield func(*ssa.If, bool) bool) {
		for block := instr.Block(); block.Idom() != nil; block = block.Idom() {
			from := block.Idom()
			branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
			entered := func(pred *ssa.BasicBlock) bool { return pred != from && !block.Dominates(pred) }
			if ok && !slices.ContainsFunc(block.Preds, entered) && !yield(branch, from.Succs[0] == block) {
				return
			}
		}
	}
}

// DependsOn reports whether v is computed from a value that satisfies test.
func DependsOn(v ssa.Value, test func(ssa.Value) bool) bool {
	seen := map[ssa.Value]bool{nil: true}
	for todo := []ssa.Value{v}; len(todo) > 0; todo = todo[1:] {
		v := todo[0]
		if seen[v] {
			continue
		}
		seen[v] = true
		if test(v) {
			return true
		}
		if variable := Variable(v); variable != nil {
			for _, store := range Stores(variable) {
				todo = append(todo, store.Val)
			}
		} else if instr, ok := v.(ssa.Instruction); ok {
			for _, operand := range instr.Operands(nil) {
				todo = append(todo, *operand)
			}
		}
	}
	return false
}
