package lockkey

import (
	"slices"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/naming"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// pairAcrossFunctions finds the releases and renewals of acquire that no function
// calls together with it. Comparing ones go first: they change what the others mean.
func (l *Locks) pairAcrossFunctions(acquire *summary.Site) {
	if l.counted(acquire) {
		return
	}
	if len(l.elsewhere(acquire, command.Expire)) > 0 || len(acquire.Siblings(summary.Is(command.Expire))) > 0 {
		mark(acquire, summary.Armed)
	}
	if saysMarker(acquire) && !acquire.Has(summary.Lock) {
		return
	}
	if saysLock(acquire) && (heeded(acquire) || namedAttempt(acquire) && !l.sharesKey(acquire, probes...)) {
		mark(acquire, summary.LockLike)
	}
	if acquire.Has(summary.Settled) {
		return
	}
	others := slices.DeleteFunc(l.elsewhere(acquire, command.Delete, command.Expire, command.Write), func(other *summary.Site) bool {
		return other.Has(summary.Settled) || other.Takes()
	})
	for _, other := range others {
		if other.Token != nil && l.comparesWith(acquire, other) {
			l.use(acquire, other)
		}
	}
	for _, other := range others {
		if other.Token == nil && other.Verb == command.Delete && l.releases(acquire, other) {
			l.use(acquire, other)
		}
	}
	for _, other := range others {
		if other.Token == nil && other.Verb != command.Delete && l.renews(acquire, other) {
			l.use(acquire, other)
		}
	}
}

// comparesWith reports whether a comparing release or renewal belongs to acquire.
func (l *Locks) comparesWith(acquire, other *summary.Site) bool {
	paired := nameOf(acquire).acquires() && (nameOf(other).releases() || nameOf(other).renews())
	if !unique(acquire) { // A script may as well compare a state.
		return paired && term.Same(acquire.Value.Resolve(), other.Token.Resolve())
	}
	return paired || other.Verb != command.Write && (saysLock(acquire) || leads(acquire) || (heeded(acquire) || nameOf(acquire).function.Any(naming.Try)) && !acquire.TTL.None() && !l.readAsData(acquire))
}

// releases reports whether a plain delete is how holders give up the key of acquire.
func (l *Locks) releases(acquire, other *summary.Site) bool {
	taker, giver := nameOf(acquire), nameOf(other)
	switch {
	case giver.function.Without(naming.Vocabulary(taker.function)).Any(naming.Force), OnlyIfForced(other):
		return false
	// Where holders release by token, a plain delete is an operator's.
	case acquire.Has(summary.Compared) && !other.Has(summary.Consulted):
		return false
	case !heeded(acquire) && l.watchedByOthers(acquire):
		return false
	case len(other.Siblings(summary.Is(command.Acquire))) > 0:
		return false
	case !other.Template.Distinct() && other.KeyVariesIn(code.Loop(other.Instr)): // a sweep over whatever keys there are
		return false
	case taker.acquires() && giver.releases():
		// AcquireTicket and ReleaseTicket may as well set and undo a marker. Their callers will tell.
		holds := unique(acquire) || leads(acquire) || len(taker.subject()) == 0
		return saysLock(acquire) || saysLock(other) || holds && !l.readAsData(acquire) && !l.undoesOnly(acquire)
	case giver.function.Any(naming.Release) || endsJob(other):
		return (saysLock(acquire) || leads(acquire)) && heeded(acquire)
	}
	return false
}

// OnlyIfForced reports whether site is behind a parameter such as force.
func OnlyIfForced(site *summary.Site) bool {
	for inner := range site.Chain() {
		for branch, taken := range code.Guards(inner.Instr) {
			if taken && naming.Split(inner.In.Package().Terms.Of(branch.Cond).Label).Any(naming.Force) {
				return true
			}
		}
	}
	return false
}

// endsJob reports whether site always runs when its function returns, as a worker's release does.
func endsJob(site *summary.Site) bool {
	return site.Deferred() && site.Profile().When == summary.Always && code.Loop(site.Instr) == nil
}

// undoesOnly reports whether a caller of acquire is seen to keep the key when all goes well.
func (l *Locks) undoesOnly(acquire *summary.Site) bool {
	return slices.ContainsFunc(l.candidates, func(c candidate) bool {
		return c.released == summary.OnFailure && len(c.Releases) > 0 && Home(c.Acquire) == Home(acquire)
	})
}

// renews reports whether a plain EXPIRE or SET is how holders keep the key of acquire.
func (l *Locks) renews(acquire, other *summary.Site) bool {
	keeper := nameOf(other)
	if acquire.TTL.None() || other.TTL.None() || keeper.function.Any(naming.Force) || !heeded(acquire) {
		return false
	}
	if !acquire.Has(summary.Lock|summary.LockLike) && !leads(acquire) {
		return false
	}
	if keeper.renews() || other.Has(summary.Repeated) {
		return true
	}
	return other.Verb == command.Expire && len(other.Siblings(summary.Is(command.Acquire))) == 0 &&
		(keeper.function.Any(naming.Leadership) || keeper.function.Any(naming.Lock) && !keeper.releases() && !keeper.acquires())
}
