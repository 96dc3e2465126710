package trace

import (
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// liveness tells where a value may still be looked at. Paths that differ only
// in dead values are one path, which keeps a walk linear.
type liveness map[ssa.Value]*liveRange

type liveRange struct {
	always bool // a closure or a deferred call has it
	blocks map[*ssa.BasicBlock]bool
}

// at reports whether v may be used in block or after it.
func (l liveness) at(v ssa.Value, block *ssa.BasicBlock) bool {
	if v.Parent() != block.Parent() {
		return true
	}
	r := l[v]
	if r == nil {
		r = &liveRange{blocks: map[*ssa.BasicBlock]bool{}}
		r.addUses(v, v.(ssa.Instruction).Block())
		l[v] = r
	}
	if _, isPhi := v.(*ssa.Phi); !isPhi && v.(ssa.Instruction).Block() == block {
		return false // It is about to be computed anew.
	}
	return r.always || r.blocks[block]
}

func (r *liveRange) addUses(v ssa.Value, definition *ssa.BasicBlock) {
	for _, user := range code.Users(v) {
		todo := []*ssa.BasicBlock{user.Block()}
		switch user := user.(type) {
		case *ssa.MakeClosure, *ssa.Defer:
			r.always = true
		case *ssa.Phi:
			todo = nil
			for i, edge := range user.Edges {
				if edge == v {
					todo = append(todo, user.Block().Preds[i])
				}
			}
		case *ssa.Call:
		case ssa.Value: // It is computed from v on demand.
			if code.Loaded(user) == nil || code.Variable(v) == nil {
				r.addUses(user, definition)
			}
		}
		for ; len(todo) > 0; todo = todo[1:] {
			if block := todo[0]; !r.blocks[block] {
				r.blocks[block] = true
				if block != definition {
					todo = append(todo, block.Preds...)
				}
			}
		}
	}
}
