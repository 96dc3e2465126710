package lockkey

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/naming"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// A Takeover changes a lock's key on the strength of an earlier look at it.
type Takeover struct {
	// Look is the read, or the refused acquire, and Change the SET, GETSET or DEL.
	Look, Change *summary.Site
	// Acquire is the SETNX beside it, or nil if Change is the only acquire.
	Acquire *summary.Site
}

func unprotected(site *summary.Site) bool {
	return site.Token == nil && !site.Scripted && !site.Has(summary.Watched|summary.Judged|summary.Settled)
}

// findClaim looks for a check that write is made only if its key is absent.
func (l *Locks) findClaim(write *summary.Site) {
	probes := write.Siblings(command.Verb.Probes)
	if len(probes) == 0 || !unprotected(write) || len(write.Siblings(summary.Is(command.Acquire))) > 0 || underAnotherLock(write) || copiesAnotherKey(write) {
		return
	}
	for _, probe := range probes {
		if !probe.Dominates(write) || !probe.Foreseeable() || reach(probe, probe.IfVacant, write) != surely {
			continue
		}
		// A lock's value may let its holder, or anyone once it is old, write again.
		if ifTaken := reach(probe, probe.IfTaken, write); (ifTaken == never || ifTaken == perhaps && saysLock(write)) && !servesValue(probe) {
			write.Marks |= summary.Claims
			l.Takeovers = append(l.Takeovers, Takeover{Look: probe, Change: write})
			return
		}
	}
}

// servesValue reports whether the function returns what probe reads, as a cache does.
func servesValue(probe *summary.Site) bool {
	if probe.Verb != command.Read {
		return false
	}
	outcome := probe.Walk(probe.IfTaken, trace.Scenario{})
	return slices.ContainsFunc(outcome.Exits, func(exit trace.Exit) bool {
		for i, result := range exit.Results() {
			if typ := exit.Return.Results[i].Type(); result.Tells() && !exit.Fails && !code.IsError(typ) && !code.IsBasic(typ, types.IsBoolean) {
				return true
			}
		}
		return false
	})
}

// copiesAnotherKey reports whether write stores what its function has read from another key. It then moves a lock, and takes none.
func copiesAnotherKey(write *summary.Site) bool {
	call, ok := write.Instr.(*ssa.Call)
	return ok && slices.ContainsFunc(write.In.Sites, func(read *summary.Site) bool {
		isReply := func(v ssa.Value) bool { return any(v) == any(read.Instr) }
		return read.Verb == command.Read && !read.SameKey(write) && slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
			_, isValue := arg.(*ssa.MakeInterface)
			return isValue && code.DependsOn(arg, isReply)
		})
	})
}

func underAnotherLock(site *summary.Site) bool {
	return slices.ContainsFunc(site.In.Sites, func(other *summary.Site) bool { return other.Verb == command.Acquire && other.Dominates(site) })
}

type likelihood uint8

const (
	never   likelihood = iota
	perhaps            // depending on more than is known of the reply
	surely             // on some path that the reply allows
)

// reach tells whether the command to is sent after from has had the reply.
func reach(from *summary.Site, reply command.Reply, to *summary.Site) (found likelihood) {
	from.Walk(reply, trace.Scenario{Observe: func(instr ssa.Instruction, path *trace.Path) bool {
		if instr == to.Instr {
			found = max(found, perhaps)
			if !path.Doubtful {
				found = surely
			}
		}
		return found != surely && instr != from.Instr && (instr.Parent() != to.Instr.Parent() || from.Instr.Block().Dominates(instr.Block()))
	}})
	return found
}

// findTakeovers looks for ways around acquire: the key is found stale, and then replaced or deleted.
func (l *Locks) findTakeovers(acquire *summary.Site) {
	changes := acquire.Siblings(summary.Is(command.Swap, command.Write, command.Delete, command.Expire))
	changes = slices.DeleteFunc(changes, func(change *summary.Site) bool {
		_, isCall := change.Instr.(*ssa.Call)
		return !isCall || change.Instr == acquire.Instr || !unprotected(change)
	})
	if len(changes) == 0 || !heeded(acquire) {
		return
	}
	whileHeld := map[ssa.Instruction]bool{}
	Granted(acquire, false, func(instr ssa.Instruction, _ *trace.Path) { whileHeld[instr] = true })
	for _, change := range changes {
		if whileHeld[change.Instr] && !change.Precedes(acquire) {
			continue
		}
		var look *summary.Site
		for inner := range change.Chain() {
			look = cmp.Or(look, staleCheck(inner))
		}
		if look == nil && takesByForce(acquire, change) {
			look = acquire
		}
		if look == nil {
			continue
		}
		// Repairing a key that has lost its TTL takes nothing over.
		if change.Verb != command.Expire {
			l.Takeovers = append(l.Takeovers, Takeover{look, change, acquire})
			mark(acquire, summary.Armed)
		}
		mark(change, summary.Judged)
	}
}

// takesByForce reports whether a refusal is answered with GETSET, or with DEL and another try.
func takesByForce(acquire, change *summary.Site) bool {
	if change.Verb != command.Delete {
		return change.Verb == command.Swap && acquire.Precedes(change)
	}
	triesAgain := slices.ContainsFunc(append(acquire.Siblings(summary.Is(command.Acquire)), acquire), func(next *summary.Site) bool {
		return code.Reaches(change.Instr, next.Instr) && !next.KeyVariesIn(code.Loop(change.Instr))
	})
	return triesAgain && saysLock(acquire) && acquire.Foreseeable() && reach(acquire, acquire.IfTaken, change) == surely
}

// staleCheck returns the read on which change decides that the key is too old.
func staleCheck(change *summary.Site) *summary.Site {
	for _, look := range change.Siblings(summary.Is(command.Read, command.Age)) {
		if !look.Dominates(change) {
			continue
		}
		for branch := range code.Guards(change.Instr) {
			if code.Dominates(look.Instr, branch) && asksAge(branch.Cond, look) {
				return look
			}
		}
	}
	return nil
}

func asksAge(condition ssa.Value, look *summary.Site) bool {
	test, _ := condition.(*ssa.BinOp)
	if test != nil && code.IsError(test.X.Type()) {
		return false
	}
	if look.Verb == command.Age || test != nil && test.Op != token.EQL && test.Op != token.NEQ && !isLength(test.X) {
		if code.DependsOn(condition, func(v ssa.Value) bool { return any(v) == any(look.Instr) }) {
			return true
		}
	}
	return code.DependsOn(condition, readsClock)
}

func isLength(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	return ok && call.Call.Value.Name() == "len"
}

func readsClock(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok {
		return false
	}
	callee, _ := code.Callee(&call.Call)
	return callee != nil && naming.Split(callee.Name()).Any(naming.Vocabulary{"now", "since", "until", "expired", "stale", "timestamp"})
}

// keepTakeoversOfLocks drops what is done to keys that are no locks.
func (l *Locks) keepTakeoversOfLocks() {
	l.Takeovers = slices.DeleteFunc(l.Takeovers, func(t Takeover) bool {
		if t.Acquire == nil {
			return !t.Change.Has(summary.Lock) && (!t.Change.Has(summary.LockLike) || !namedAttempt(t.Change))
		}
		if t.Acquire.Has(summary.Lock | summary.LockLike) {
			return false
		}
		// Only a deadline in the value shows a key to be a lock that nothing else does.
		hasDeadline := t.Look.Verb == command.Read || t.Change.Verb == command.Swap && t.Acquire.TTL.None()
		return !hasDeadline || saysMarker(t.Acquire) || l.counted(t.Acquire) || l.readAsData(t.Acquire) || t.Change.Verb == command.Write
	})
}
