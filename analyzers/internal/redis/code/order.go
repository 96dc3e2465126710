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
	return reaches(a, b, func(_, _ *ssa.BasicBlock) bool { return true })
}

// Precedes reports whether b can run after a within one round of any loop.
func Precedes(a, b ssa.Instruction) bool {
	return reaches(a, b, func(from, to *ssa.BasicBlock) bool { return !to.Dominates(from) })
}

// InLoop reports whether instr can run more than once in a call.
func InLoop(instr ssa.Instruction) bool { return Reaches(instr, instr) }

// Loop returns the blocks of the innermost loop around instr, or nil.
func Loop(instr ssa.Instruction) map[*ssa.BasicBlock]bool {
	for head := instr.Block(); head != nil; head = head.Idom() {
		body := map[*ssa.BasicBlock]bool{head: true}
		latches := slices.DeleteFunc(slices.Clone(head.Preds), func(pred *ssa.BasicBlock) bool { return !head.Dominates(pred) })
		for todo := latches; len(todo) > 0; todo = todo[1:] {
			if !body[todo[0]] {
				body[todo[0]] = true
				todo = append(todo, todo[0].Preds...)
			}
		}
		if len(latches) > 0 && body[instr.Block()] {
			return body
		}
	}
	return nil
}

func reaches(a, b ssa.Instruction, follow func(from, to *ssa.BasicBlock) bool) bool {
	if a.Parent() != b.Parent() {
		return false
	}
	if a.Block() == b.Block() && earlier(a, b) {
		return true
	}
	seen := make([]bool, len(a.Parent().Blocks))
	for todo := []*ssa.BasicBlock{a.Block()}; len(todo) > 0; todo = todo[1:] {
		for _, next := range todo[0].Succs {
			if !seen[next.Index] && follow(todo[0], next) {
				if next == b.Block() {
					return true
				}
				seen[next.Index] = true
				todo = append(todo, next)
			}
		}
	}
	return false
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
