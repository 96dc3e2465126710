package summary

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// When is how surely a call sends its command.
type When uint8

// The degrees, from the surest.
const (
	Always    When = iota // unless something fails
	Sometimes             // depending on a flag or a value
	OnFailure             // only after an error
)

// A Profile says under what conditions a call releases a key.
type Profile struct {
	When When
	// AfterWork is true if the callee does other things first.
	AfterWork bool
}

// Profile describes the call at s.
func (s *Site) Profile() Profile {
	switch {
	case s.imported != nil:
		return s.imported.Profile
	case s.Inner != nil:
		return s.Inner.profileOfFunction()
	}
	return Profile{}
}

// profileOfFunction describes a call of the function around s.
func (s *Site) profileOfFunction() Profile {
	if s.Verb != command.Delete {
		return Profile{}
	}
	if s.profile == nil {
		s.profile = new(s.walkFromEntry())
	}
	return *s.profile
}

func (s *Site) walkFromEntry() Profile {
	const sent = lookedAgain << 1
	target := s.Observed()
	profile := target.Profile()
	var reached, working bool
	outcome := s.In.walk(trace.Scenario{
		Start: s.In.SSA.Blocks[0].Instrs[0], FromEntry: true, Smooth: true,
		Observe: func(instr ssa.Instruction, path *trace.Path) bool {
			if instr == target.Instr {
				reached = true
				profile.AfterWork = profile.AfterWork || path.Marks&worked != 0
				path.Marks |= sent
			} else if s.IsWork(instr) {
				path.Marks |= worked
				working = true
			}
			return true
		},
	})
	succeeds := func(exit trace.Exit) bool { return !exit.Fails && exit.Marks&sent != 0 }
	skips := func(exit trace.Exit) bool { return !exit.Fails && exit.Marks&sent == 0 }
	switch {
	case outcome.Truncated:
		profile.When = max(profile.When, Sometimes)
	case !reached || !slices.ContainsFunc(outcome.Exits, succeeds):
		profile = Profile{When: OnFailure, AfterWork: profile.AfterWork || working}
	case slices.ContainsFunc(outcome.Exits, skips) && !s.Has(Consulted):
		profile.When = max(profile.When, Sometimes)
	}
	return profile
}

// PastWork looks through the calls that do the work and defer the release s,
// and returns the release itself.
func (s *Site) PastWork() *Site {
	for s.Inner != nil && (s.Callee == nil || s.Profile().AfterWork && s.Inner.Deferred()) {
		s = s.Inner
	}
	return s
}
