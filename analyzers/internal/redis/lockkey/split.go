package lockkey

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// findSplit looks for the EXPIRE that gives acquire's key its only TTL.
func (l *Locks) findSplit(acquire *summary.Site) {
	if acquire.Verb != command.Acquire || acquire.Library != "" || !acquire.TTL.None() || acquire.Has(summary.Split) {
		return
	}
	for _, expire := range acquire.Siblings(summary.Is(command.Expire, command.Write)) {
		// To write the same value again only adds the TTL.
		if acquire.Precedes(expire) && !expire.TTL.None() && (expire.Verb == command.Expire || term.Same(expire.Value, acquire.Value)) {
			l.Splits = append(l.Splits, Pair{acquire, expire})
			acquire.Marks |= summary.Split
			expire.Marks |= summary.Judged
			mark(acquire, summary.Armed)
			return
		}
	}
}

// keepSplitsThatMatter drops what is harmless unless the key is a lock: a
// transaction, and a hash, which has no SETNX with a TTL.
func (l *Locks) keepSplitsThatMatter() {
	l.Splits = slices.DeleteFunc(l.Splits, func(split Pair) bool {
		if split.Acquire.Has(summary.Transacted) && split.Other.Has(summary.Transacted) {
			return !split.Acquire.Has(summary.Lock) || split.Other.IfUnset || split.Other.Has(summary.Watched) || split.Acquire.InHash
		}
		return split.Acquire.InHash && !split.Acquire.Has(summary.Lock)
	})
	for _, split := range l.Splits {
		if split.Acquire.Has(summary.Lock | summary.LockLike) {
			mark(split.Other, summary.Arms)
		}
	}
}

// Adjacent reports whether both are plain calls of a client, and Other runs
// when, and only when, the acquire succeeds, before any work.
func (p Pair) Adjacent() bool {
	const sent = released
	if !p.Acquire.Direct() || !p.Other.Direct() || p.Acquire.Batched() || p.Other.Batched() || p.Other.Has(summary.Presumed) ||
		!p.Acquire.Dominates(p.Other) || len(p.Other.Siblings(summary.Is(command.Acquire))) != 1 {
		return false
	}
	adjacent := true
	refused := p.Acquire.Walk(p.Acquire.IfTaken, trace.Scenario{Observe: func(instr ssa.Instruction, _ *trace.Path) bool {
		adjacent = adjacent && instr != p.Other.Instr
		return adjacent
	}})
	granted := Granted(p.Acquire, true, func(instr ssa.Instruction, path *trace.Path) {
		if instr == p.Other.Instr {
			adjacent = adjacent && path.Marks == 0
			path.Marks = sent
		} else if path.Marks == 0 {
			noteWork(p.Acquire, instr, path)
		}
	})
	skips := func(exit trace.Exit) bool { return exit.Marks != sent }
	return adjacent && !refused.Truncated && !granted.Truncated && !slices.ContainsFunc(granted.Exits, skips)
}
