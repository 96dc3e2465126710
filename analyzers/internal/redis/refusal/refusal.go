// Package refusal answers "what does the code do when someone else has the
// lock?": whether it goes on regardless, releases it, or asks again at once.
package refusal

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// An Ignored is a refusal after which the function does what it does with the lock.
type Ignored struct {
	Acquire *summary.Site
	// Work is the first thing that runs unprotected. It is nil if the function
	// only returns, and so tells its caller that it has the lock.
	Work ssa.Instruction
	// Retried is true if the acquire is in a loop that gives up in the end.
	Retried bool
}

// Refusals is what one package does with refused acquires.
type Refusals struct {
	Ignored []Ignored
	// Released are the releases that also run after their acquire is refused.
	Released []lockkey.Pair
	// Spins are the acquires that are repeated with no wait.
	Spins []*summary.Site
}

// Find examines the acquires of pkg, callees first.
func Find(pkg *summary.Package) Refusals {
	var r Refusals
	for _, f := range pkg.Functions {
		for _, site := range f.Sites {
			if site.Verb != command.Acquire || site.Has(summary.Ignored) || !site.Foreseeable() {
				continue
			}
			if site.Library != client.Sync && spins(site) {
				r.Spins = append(r.Spins, site)
			}
			// With no release in sight, a caller may use a lock as a mere marker.
			isLock := site.Has(summary.Lock) || site.First(func(op summary.Op) bool { return op.Has(summary.LockLike) })
			if isLock && (site.Inner == nil || !site.Inner.Has(summary.Settled)) {
				r.examine(site)
			}
		}
	}
	return r
}

// A course is what a function does after one reply to an acquire.
type course struct {
	trace.Outcome
	// sure and possible are the instructions reached; doubtful paths reach only the latter.
	sure, possible map[ssa.Instruction]bool
	work           []ssa.Instruction
}

func newCourse() *course {
	return &course{sure: map[ssa.Instruction]bool{}, possible: map[ssa.Instruction]bool{}}
}

func (c *course) note(acquire *summary.Site, instr ssa.Instruction, path *trace.Path) {
	if !c.possible[instr] && acquire.IsWork(instr) {
		c.work = append(c.work, instr)
	}
	c.possible[instr] = true
	c.sure[instr] = c.sure[instr] || !path.Doubtful
}

func (r *Refusals) examine(acquire *summary.Site) {
	granted, refused := newCourse(), newCourse()
	granted.Outcome = lockkey.Granted(acquire, false, func(instr ssa.Instruction, path *trace.Path) { granted.note(acquire, instr, path) })
	refused.Outcome = acquire.Walk(acquire.IfTaken, trace.Scenario{Observe: func(instr ssa.Instruction, path *trace.Path) bool {
		// After another look at the key, or a takeover, the lock may be ours after all.
		if slices.ContainsFunc(acquire.In.Package().SitesAt(instr), func(other *summary.Site) bool {
			return other.Callee != nil && other.SameKey(acquire) && other.Verb != command.Acquire && !isRelease(other, acquire) && !other.Has(summary.Judged)
		}) {
			path.Doubtful = true
		}
		refused.note(acquire, instr, path)
		return true
	}})
	if granted.Truncated || refused.Truncated {
		return
	}
	all := slices.DeleteFunc(acquire.Siblings(summary.Is(command.Delete)), func(release *summary.Site) bool {
		// One that only a later round of a loop reaches answers another acquire.
		return release.Instr == acquire.Instr || !release.Deferred() && !acquire.Precedes(release)
	})
	releases := slices.DeleteFunc(slices.Clone(all), func(release *summary.Site) bool { return !granted.possible[release.Observed().Instr] })
	runs := func(release *summary.Site) bool {
		return refused.sure[release.Observed().Instr] && release.Observed().Profile().When == summary.Always
	}
	if (len(releases) == 0 || slices.ContainsFunc(releases, runs)) && goesOn(acquire, granted, refused, releases) {
		r.ignore(acquire, granted)
		return
	}
	for _, release := range all {
		// A delete that only a refusal leads to may be meant as a takeover.
		meant := !slices.Contains(releases, release) && (release.Has(summary.Judged) || lockkey.OnlyIfForced(release))
		if runs(release) && !meant && !release.Has(summary.Consulted) {
			r.Released = append(r.Released, lockkey.Pair{Acquire: acquire, Other: release})
		}
	}
}

func isRelease(site, acquire *summary.Site) bool {
	return site.Verb == command.Delete || site.Verb == command.Expire && acquire.Has(summary.Split) ||
		site.Verb == command.Read && slices.ContainsFunc(site.Siblings(summary.Is(command.Delete)), func(release *summary.Site) bool {
			return release.Instr == site.Instr
		})
}

func (r *Refusals) ignore(acquire *summary.Site, granted *course) {
	ignored := Ignored{Acquire: acquire, Retried: retried(acquire)}
	if len(granted.work) > 0 {
		ignored.Work = granted.work[0]
	}
	for _, other := range append(acquire.Siblings(summary.Is(command.Acquire)), acquire) {
		other.Marks |= summary.Ignored
	}
	r.Ignored = append(r.Ignored, ignored)
}

func retried(acquire *summary.Site) bool {
	loop := code.Loop(acquire.Instr)
	return loop != nil && !acquire.KeyVariesIn(loop) && len(code.Users(acquire.Instr.(*ssa.Call))) > 0
}

// goesOn reports whether the function does the same work and returns the same, refused or not.
func goesOn(acquire *summary.Site, granted, refused *course, releases []*summary.Site) bool {
	if refused.Escaped || slices.ContainsFunc(granted.work, func(work ssa.Instruction) bool { return !refused.sure[work] }) {
		return false
	}
	for instr := range granted.possible {
		if !refused.possible[instr] && tallies(instr) {
			return false
		}
	}
	// Work of its own is a way of dealing with the refusal, unless it only prepares a retry.
	if slices.ContainsFunc(refused.work, func(work ssa.Instruction) bool { return !granted.possible[work] && !code.Reaches(work, acquire.Instr) }) {
		return false
	}
	if retried(acquire) && givesUp(acquire, granted, refused) {
		return false
	}
	deferred := slices.ContainsFunc(releases, (*summary.Site).Deferred)
	switch {
	case len(releases) == 0 && acquire.WorksWhenGranted(): // The critical section is the callee's.
		return false
	case acquire.Library == client.Sync:
		return len(code.Users(acquire.Instr.(*ssa.Call))) == 0 && len(releases) > 0 && (len(granted.work) > 0 || deferred)
	case len(granted.work) == 0 && !deferred && (len(releases) > 0 || !answers(acquire)):
		return false
	case len(releases) > 0 && len(granted.work) > 0:
		return true
	}
	successes := slices.DeleteFunc(slices.Clone(granted.Exits), func(exit trace.Exit) bool {
		return exit.Doubtful || exit.Fails || len(granted.work) == 0 && slices.ContainsFunc(exit.Results(), trace.Bool(false).Equal)
	})
	return slices.ContainsFunc(refused.Exits, func(exit trace.Exit) bool { return !exit.Doubtful && slices.ContainsFunc(successes, exit.Alike) })
}

// tallies reports whether instr collects or counts, which is a way of heeding the reply.
func tallies(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Call:
		return instr.Call.Value.Name() == "append"
	case *ssa.BinOp:
		return instr.Op == token.ADD && code.IsBasic(instr.Type(), types.IsNumeric)
	}
	return false
}

// answers reports whether the function's purpose is to tell its caller that it has the lock.
func answers(acquire *summary.Site) bool {
	return lockkey.NamedAcquire(acquire) || acquire.In.SSA.Signature.Results().Len() > 0 && acquire.Library == ""
}

// givesUp reports whether a retry loop comes with a test of its own counter or
// deadline that leaves the function. The walk cannot tell that this test and the
// loop's end go together.
func givesUp(acquire *summary.Site, granted, refused *course) bool {
	loop := code.Loop(acquire.Instr)
	progress := func(v ssa.Value) bool {
		if phi, ok := v.(*ssa.Phi); ok {
			return loop[phi.Block()] && code.IsBasic(phi.Type(), types.IsInteger)
		}
		return code.CallsAny(v, "Now", "Since", "Until") || code.CallsAny(v, "Err") && v.(*ssa.Call).Call.IsInvoke()
	}
	return slices.ContainsFunc(refused.Exits, func(exit trace.Exit) bool {
		if slices.ContainsFunc(granted.work, func(work ssa.Instruction) bool { return code.Dominates(work, exit.Return) }) ||
			slices.ContainsFunc(granted.Exits, func(other trace.Exit) bool { return !other.Fails && exit.Alike(other) && len(granted.work) == 0 }) {
			return false
		}
		for branch := range code.Guards(exit.Return) {
			return code.DependsOn(branch.Cond, progress)
		}
		return false
	})
}
