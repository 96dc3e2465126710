package held

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// A Departure is the branch at which a path parts from those that release a lock.
type Departure struct {
	From, To *ssa.BasicBlock
}

// Departure finds where the path that brings hold to block missed its last
// chance of releasing it.
func (f *Flow) Departure(hold Hold, block *ssa.BasicBlock) (Departure, bool) {
	canRelease := f.blocksBeforeRelease(hold)
	// A continue that is all of a branch has no block of its own.
	if i := slices.IndexFunc(block.Succs, func(next *ssa.BasicBlock) bool { return next.Dominates(block) }); i >= 0 && len(block.Succs) > 1 && canRelease[block] {
		return Departure{block, block.Succs[i]}, true
	}
	seen := map[*ssa.BasicBlock]bool{block: true}
	for queue := []*ssa.BasicBlock{block}; len(queue) > 0; queue = queue[1:] {
		for _, pred := range queue[0].Preds {
			carries := slices.ContainsFunc(f.entering[pred.Index], func(s State) bool { return hold.in(s.Holds) })
			if !carries && pred != hold.At.Block() || f.releasesIn(hold, pred) {
				continue
			}
			if canRelease[pred] && len(pred.Succs) > 1 {
				return Departure{pred, queue[0]}, true
			}
			if !seen[pred] {
				seen[pred] = true
				queue = append(queue, pred)
			}
		}
	}
	return Departure{}, false
}

// Bypasses reports whether one branch, which comes before every release of hold, leads to block and past them all.
// However the conditions of those releases hang together, that path keeps the lock.
func (f *Flow) Bypasses(hold Hold, block *ssa.BasicBlock) bool {
	releasing, afterRelease := map[*ssa.BasicBlock]bool{}, map[*ssa.BasicBlock]bool{}
	for _, unlock := range f.Releases {
		if at := unlock.At.Block(); unlock.Path == hold.Path && !releasing[at] {
			releasing[at], afterRelease[at] = true, true
			maps.Copy(afterRelease, code.Reachable(at))
		}
	}
	canRelease := f.blocksBeforeRelease(hold)
	return slices.ContainsFunc(f.Body.Blocks, func(from *ssa.BasicBlock) bool {
		return hold.At.Block().Dominates(from) && canRelease[from] && !afterRelease[from] && slices.ContainsFunc(from.Succs, func(to *ssa.BasicBlock) bool {
			if canRelease[to] {
				return false
			}
			onward := code.Reachable(to)
			onward[to] = true
			return onward[block] && !slices.ContainsFunc(f.Body.Blocks, func(b *ssa.BasicBlock) bool { return onward[b] && releasing[b] })
		})
	})
}

func (f *Flow) releasesIn(hold Hold, block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(f.Releases, func(u Unlock) bool {
		return u.Lock == hold.Lock && u.At.Block() == block && u.Earlier.At == hold.At
	})
}

// blocksBeforeRelease returns the blocks that lead to a release of hold without taking it anew.
func (f *Flow) blocksBeforeRelease(hold Hold) map[*ssa.BasicBlock]bool {
	before := map[*ssa.BasicBlock]bool{}
	var visit func(block, taken *ssa.BasicBlock)
	visit = func(block, taken *ssa.BasicBlock) {
		if before[block] {
			return
		}
		before[block] = true
		for i := 0; i < len(block.Preds) && block != hold.At.Block() && block != taken; i++ {
			visit(block.Preds[i], taken)
		}
	}
	for _, unlock := range f.Releases {
		if unlock.Lock == hold.Lock && unlock.Match == Exact {
			visit(unlock.At.Block(), unlock.Earlier.At.Block())
		}
	}
	return before
}
