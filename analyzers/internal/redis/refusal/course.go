package refusal

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// A course is what a function does after one reply to an acquire.
type course struct {
	trace.Outcome
	acquire *summary.Site
	// sure and possible are the instructions reached; doubtful paths reach only the latter.
	sure, possible map[ssa.Instruction]bool
	work           []ssa.Instruction
}

func newCourse(acquire *summary.Site) *course {
	return &course{acquire: acquire, sure: map[ssa.Instruction]bool{}, possible: map[ssa.Instruction]bool{}}
}

func whenGranted(acquire *summary.Site) *course {
	c := newCourse(acquire)
	c.Outcome = lockkey.Granted(acquire, false, c.note)
	return c
}

func whenRefused(acquire *summary.Site) *course {
	c := newCourse(acquire)
	c.Outcome = acquire.Walk(acquire.IfTaken, trace.Scenario{Observe: func(instr ssa.Instruction, path *trace.Path) bool {
		if slices.ContainsFunc(acquire.In.Package().SitesAt(instr), c.reconsiders) {
			path.Doubtful = true
		}
		c.note(instr, path)
		return true
	}})
	return c
}

func (c *course) note(instr ssa.Instruction, path *trace.Path) {
	if !c.possible[instr] && c.acquire.IsWork(instr) {
		c.work = append(c.work, instr)
	}
	c.possible[instr] = true
	c.sure[instr] = c.sure[instr] || !path.Doubtful
}

// reconsiders reports whether the lock may be ours after site, though it was
// refused: the function looks at the key again, or writes it.
func (c *course) reconsiders(site *summary.Site) bool {
	if site.Callee == nil || !site.SameKey(c.acquire) || site.Has(summary.Judged) {
		return false
	}
	switch site.Verb {
	case command.Acquire, command.Delete:
		return false
	case command.Read: // unless it is part of a release
		return !slices.ContainsFunc(site.Siblings(summary.Is(command.Delete)), func(other *summary.Site) bool {
			return other.Instr == site.Instr
		})
	default:
		return true
	}
}

// sends reports whether the course certainly can send the command at site.
func (c *course) sends(site *summary.Site) bool {
	site = site.Observed()
	// A helper that is given the nil handle of a refusal may well check for it.
	mayDecline := !site.Direct() && site.Library != "" && site.Key.IsZero()
	return c.sure[site.Instr] && site.Profile().When == summary.Always && !mayDecline
}
