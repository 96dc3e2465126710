package lockkey

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/naming"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// elsewhere returns the sites in other declarations that may work on the key of site.
func (l *Locks) elsewhere(site *summary.Site, verbs ...command.Verb) []*summary.Site {
	if general(site) {
		return nil
	}
	identified := site.Template.Distinct() && !onlyPrefixed(site)
	return slices.DeleteFunc(l.index.near(site, verbs), func(other *summary.Site) bool {
		if other.In.Declared() == site.In.Declared() || !site.MayShareKey(other) || general(other) {
			return true
		}
		return !identified && !sameSource(site.Key, other.Key) && !nameOf(site).matches(nameOf(other))
	})
}

// sameSource reports whether both keys come from one value, as when an acquire
// keeps its key in the handle that it returns.
func sameSource(a, b *term.Term) bool {
	return slices.ContainsFunc(b.Resolve().Alternatives(), func(alt *term.Term) bool { return term.Same(a.Resolve(), alt) }) ||
		a.Kind == term.Field && a.Name == b.Name
}

// onlyPrefixed reports whether a general lock function merely puts its
// caller's key into a namespace, which other locks of the package may share.
func onlyPrefixed(site *summary.Site) bool {
	n := nameOf(site)
	return site.Key.Open() && n.acquires() && len(n.subject()) == 0 && !naming.Split(string(site.Template)).Any(naming.Lock)
}

// sharesKey reports whether the key of site gets one of the verbs anywhere.
func (l *Locks) sharesKey(site *summary.Site, verbs ...command.Verb) bool {
	return len(site.Siblings(summary.Is(verbs...))) > 0 || site.Template.Distinct() && len(l.elsewhere(site, verbs...)) > 0
}

var probes = []command.Verb{command.Read, command.Exists, command.Age}

// watchedByOthers reports whether another function asks after the key, as it would after a flag.
func (l *Locks) watchedByOthers(acquire *summary.Site) bool {
	return slices.ContainsFunc(l.elsewhere(acquire, probes...), func(probe *summary.Site) bool {
		return len(probe.Siblings(summary.Is(command.Acquire, command.Delete))) == 0
	})
}

// counted reports whether the key of acquire is a counter. A general Lock and a
// general counter may only share a namespace.
func (l *Locks) counted(acquire *summary.Site) bool {
	if onlyPrefixed(acquire) {
		return len(acquire.Siblings(summary.Is(command.Count))) > 0
	}
	return l.sharesKey(acquire, command.Count)
}

// readAsData reports whether some function fetches the key's value for its own sake.
func (l *Locks) readAsData(acquire *summary.Site) bool {
	return acquire.Template.Distinct() && slices.ContainsFunc(l.index.near(acquire, []command.Verb{command.Read}), func(read *summary.Site) bool {
		if read.In.Declared() == acquire.In.Declared() || read != Home(read) {
			return false
		}
		sameStore := nameOf(read).receiverType == nameOf(acquire).receiverType && nameOf(read).receiverType != ""
		return (sameStore || !general(read)) && len(read.Siblings(summary.Is(command.Acquire, command.Delete, command.Expire))) == 0
	})
}

func leads(site *summary.Site) bool { return wordsOf(site).Any(naming.Leadership) }

// unique reports whether the value that acquire stores can tell holders apart.
func unique(acquire *summary.Site) bool {
	return acquire.Value != nil && !acquire.Value.Resolve().IsConstant()
}

// heeded reports whether the function does anything differently when the acquire is refused.
func heeded(acquire *summary.Site) bool {
	if queued, ok := acquire.Instr.(*ssa.Call); ok && acquire.Direct() && acquire.Batched() && len(code.Users(queued)) == 0 {
		return false // The batch's list of replies may be looked into, but nothing shows that this one is.
	}
	if acquire.Verb != command.Acquire || !acquire.Foreseeable() {
		return meantToAcquire(acquire)
	}
	var reached [2]map[ssa.Instruction]bool
	var exits [2][]trace.Exit
	for i, reply := range []command.Reply{acquire.IfVacant, acquire.IfTaken} {
		reached[i] = map[ssa.Instruction]bool{}
		outcome := acquire.WalkAlone(reply, trace.Scenario{Observe: func(instr ssa.Instruction, _ *trace.Path) bool {
			reached[i][instr] = true
			return true
		}})
		if outcome.Escaped || outcome.Truncated {
			return true
		}
		exits[i] = outcome.Exits
	}
	return !maps.Equal(reached[0], reached[1]) || !slices.EqualFunc(exits[0], exits[1], trace.Exit.Alike)
}
