package refusal

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// A contrast sets the two courses of a function side by side.
type contrast struct {
	acquire          *summary.Site
	granted, refused *course
	// releases are those that follow a granted acquire.
	releases []*summary.Site
}

// goesOn reports whether the function acts as the holder though it is refused.
func (c contrast) goesOn() bool {
	released, works := len(c.releases) > 0, len(c.granted.work) > 0
	if released && !slices.ContainsFunc(c.releases, c.refused.sends) || c.heedsReply() || c.retried() && c.givesUp() {
		return false
	}
	section := released && (works || slices.ContainsFunc(c.releases, (*summary.Site).Deferred))
	switch {
	case c.acquire.Library == client.Sync:
		return section && c.dropped() && c.acquire.Instr.(*ssa.Call).Call.Signature().Results().Len() > 0
	case released:
		return section && (works || c.claimsSuccess())
	case c.acquire.WorksWhenGranted(): // The critical section is the callee's.
		return false
	case c.acquire.Library != "" && !c.acquire.Direct() && !lockkey.SpeaksOfHolding(c.acquire): // It may only want a key that ends with its session.
		return false
	}
	return (works || c.answers()) && c.claimsSuccess()
}

// heedsReply reports whether the courses differ in more than logging and retrying.
func (c contrast) heedsReply() bool {
	for instr := range c.granted.possible {
		if !c.refused.possible[instr] && (tallies(instr) || c.records(instr)) {
			return true
		}
	}
	for instr := range c.refused.possible {
		if !c.granted.possible[instr] && c.records(instr) {
			return true
		}
	}
	skipped := func(work ssa.Instruction) bool { return !c.refused.sure[work] }
	added := func(work ssa.Instruction) bool {
		return !c.granted.possible[work] && !code.Reaches(work, c.acquire.Instr)
	}
	return c.refused.Escaped || slices.ContainsFunc(c.granted.work, skipped) || slices.ContainsFunc(c.refused.work, added)
}

// tallies reports whether instr counts.
func tallies(instr ssa.Instruction) bool {
	sum, ok := instr.(*ssa.BinOp)
	return ok && sum.Op == token.ADD && code.IsBasic(sum.Type(), types.IsNumeric)
}

// records reports whether instr notes the outcome where a walk does not follow it: in a list, or as a code or a reason.
// Where there is work to keep from running, a test must follow.
func (c contrast) records(instr ssa.Instruction) bool {
	isCode := func(v ssa.Value) bool {
		_, constant := v.(*ssa.Const)
		return constant && code.IsBasic(v.Type(), types.IsNumeric|types.IsString)
	}
	switch instr := instr.(type) {
	case *ssa.Call:
		return instr.Call.Value.Name() == "append" && c.mayDecide(instr)
	case *ssa.Store:
		_, isArgument := instr.Addr.(*ssa.IndexAddr)
		return !isArgument && isCode(instr.Val)
	case *ssa.Jump:
		next := instr.Block().Succs[0]
		return !code.IsLoopHeader(next) && slices.ContainsFunc(next.Instrs, func(other ssa.Instruction) bool {
			phi, ok := other.(*ssa.Phi)
			return ok && isCode(phi.Edges[slices.Index(next.Preds, instr.Block())]) && c.mayDecide(phi)
		})
	}
	return false
}

// mayDecide reports whether note is all that comes of the acquire, or some branch depends on it.
func (c contrast) mayDecide(note ssa.Value) bool {
	return len(c.granted.work) == 0 || len(c.releases) == 0 || slices.ContainsFunc(note.Parent().Blocks, func(block *ssa.BasicBlock) bool {
		branch := code.Branch(block)
		return branch != nil && code.DependsOn(branch.Cond, func(v ssa.Value) bool { return v == note })
	})
}

// claimsSuccess reports whether a refusal can return what success does.
func (c contrast) claimsSuccess() bool {
	successes := slices.DeleteFunc(slices.Clone(c.granted.Exits), func(exit trace.Exit) bool {
		saysNo := len(c.granted.work) == 0 && slices.ContainsFunc(exit.Results(), trace.Bool(false).Equal)
		return exit.Doubtful || exit.Fails || saysNo || len(c.granted.work) == 0 && exit.MayFail()
	})
	return slices.ContainsFunc(c.refused.Exits, func(exit trace.Exit) bool {
		return !exit.Doubtful && slices.ContainsFunc(successes, exit.Alike)
	})
}

// answers reports whether the function's purpose is to tell its caller that it has the lock.
func (c contrast) answers() bool {
	return lockkey.NamedAcquire(c.acquire) || c.acquire.Library == "" && c.acquire.In.SSA.Signature.Results().Len() > 0
}

func (c contrast) dropped() bool { return len(code.Users(c.acquire.Instr.(*ssa.Call))) == 0 }

func (c contrast) retried() bool {
	loop := code.Loop(c.acquire.Instr)
	return loop != nil && !c.acquire.KeyVariesIn(loop) && !c.dropped()
}

// givesUp reports whether a retry loop comes with a test of its own counter or
// deadline that leaves the function. The walk cannot tell that this test and the
// loop's end go together.
func (c contrast) givesUp() bool {
	loop := code.Loop(c.acquire.Instr)
	progress := func(v ssa.Value) bool {
		if phi, ok := v.(*ssa.Phi); ok {
			return loop[phi.Block()] && code.IsBasic(phi.Type(), types.IsInteger)
		}
		return code.CallsAny(v, "Now", "Since", "Until") || code.CallsAny(v, "Err") && v.(*ssa.Call).Call.IsInvoke()
	}
	return slices.ContainsFunc(c.refused.Exits, func(exit trace.Exit) bool {
		for nearest := range code.Guards(exit.Return) {
			return !c.succeeds(exit) && code.DependsOn(nearest.Cond, progress)
		}
		return false
	})
}

// succeeds reports whether exit comes after the work or, if there is none, returns success.
func (c contrast) succeeds(exit trace.Exit) bool {
	if len(c.granted.work) == 0 {
		return !exit.Fails && slices.ContainsFunc(c.granted.Exits, exit.Alike)
	}
	return slices.ContainsFunc(c.granted.work, func(work ssa.Instruction) bool { return code.Dominates(work, exit.Return) })
}
