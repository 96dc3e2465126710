package summary

import (
	"slices"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
)

// Is returns the test for any of the verbs, for Siblings.
func Is(verbs ...command.Verb) func(command.Verb) bool {
	return func(verb command.Verb) bool { return slices.Contains(verbs, verb) }
}

// Dominates reports whether every path to other has sent s, a site of the same function.
func (s *Site) Dominates(other *Site) bool {
	if s.Instr == other.Instr {
		return s.sentTogetherBefore(other)
	}
	return code.Dominates(s.Instr, other.Instr)
}

// Precedes reports whether other may follow s, a site of the same function.
func (s *Site) Precedes(other *Site) bool {
	if s.Instr == other.Instr {
		return s.sentTogetherBefore(other)
	}
	return code.Precedes(s.Instr, other.Instr)
}

// sentTogetherBefore orders the commands of one call. Those of a wrapper have
// no order here: they were considered together inside it.
func (s *Site) sentTogetherBefore(other *Site) bool {
	batch := s.In.at[s.Instr]
	return s.Direct() && slices.Index(batch, s) < slices.Index(batch, other)
}

// markContext records what the rest of the function says about each site.
func (f *Function) markContext() {
	controls := slices.DeleteFunc(slices.Clone(f.Sites), func(s *Site) bool { return s.Verb < command.Watch })
	for _, site := range f.Sites {
		markTransaction(site, controls)
		adoptTTL(site)
		switch site.Verb {
		case command.Delete, command.Expire, command.Write:
			if slices.ContainsFunc(site.Siblings(Is(command.Read)), func(read *Site) bool {
				return read.Dominates(site) && !slices.ContainsFunc(f.at[read.Instr], (*Site).Takes)
			}) {
				site.Marks |= Consulted
			}
			if site.Verb != command.Delete && repeats(site) {
				site.Marks |= Repeated
			}
		default:
		}
	}
}

func markTransaction(site *Site, controls []*Site) {
	sentBefore := func(verb command.Verb, test func(*Site) bool) bool {
		return slices.ContainsFunc(controls, func(c *Site) bool { return c.Verb == verb && c.Dominates(site) && test(c) })
	}
	stillOpen := func(multi *Site) bool { return !sentBefore(command.Exec, multi.Dominates) }
	if site.batch >= client.Transaction || sentBefore(command.Multi, stillOpen) {
		site.Marks |= Transacted
		if site.batch == client.Watched || sentBefore(command.Watch, func(*Site) bool { return true }) {
			site.Marks |= Watched
		}
	}
}

// adoptTTL treats a wrapper that leaves out a zero TTL as one command with that TTL.
func adoptTTL(site *Site) {
	if site.Verb != command.Acquire && site.Verb != command.Write || !site.TTL.None() {
		return
	}
	for _, other := range site.Siblings(Is(site.Verb)) {
		if other.Instr != site.Instr && !other.TTL.None() && !site.Precedes(other) && !other.Precedes(site) {
			site.TTL = other.TTL
		}
	}
}

// repeats reports whether a loop sends site again and again on one key, without acquiring it anew.
func repeats(site *Site) bool {
	loop := code.Loop(site.Instr)
	return loop != nil && !site.KeyVariesIn(loop) &&
		!slices.ContainsFunc(site.Siblings(Is(command.Acquire)), func(acquire *Site) bool {
			return loop[acquire.Instr.Block()] && acquire.Dominates(site)
		})
}
