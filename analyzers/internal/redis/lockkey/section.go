package lockkey

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// A candidate is an acquire with what its own function does to the key afterwards.
type candidate struct {
	Section
	renewals []*summary.Site
	// released says how surely the key is released, after work, when nothing fails.
	released summary.When
}

// Path marks of the walks in this file.
const (
	worked uint8 = 1 << iota
	released
	releasedMaybe
)

var releaseMarks = map[summary.When]uint8{summary.Always: released, summary.Sometimes: releasedMaybe}

// Granted walks the function from acquire as it runs when it gets the key. The
// walk ends where the key is acquired anew.
func Granted(acquire *summary.Site, smooth bool, observe func(ssa.Instruction, *trace.Path)) trace.Outcome {
	return acquire.Walk(acquire.IfVacant, trace.Scenario{Smooth: smooth, Observe: func(instr ssa.Instruction, path *trace.Path) bool {
		if instr == acquire.Instr {
			return false
		}
		observe(instr, path)
		return true
	}})
}

// followers returns the sites that may run while acquire holds its key, by the
// instruction at which a walk sees them.
func followers(acquire *summary.Site, verbs ...command.Verb) map[ssa.Instruction]*summary.Site {
	sites := map[ssa.Instruction]*summary.Site{}
	for _, site := range acquire.Siblings(summary.Is(verbs...)) {
		if site.Instr != acquire.Instr && !site.Has(summary.Settled) && !site.Takes() {
			sites[site.Observed().Instr] = site
		}
	}
	return sites
}

func (l *Locks) findSection(acquire *summary.Site) {
	sites := followers(acquire, command.Delete, command.Expire, command.Write)
	if len(sites) == 0 {
		return
	}
	c := candidate{Acquire: acquire, released: howReleased(acquire, sites)}
	afterWork := map[*summary.Site]bool{}
	Granted(acquire, false, func(instr ssa.Instruction, path *trace.Path) {
		if site := sites[instr]; site != nil {
			afterWork[site] = afterWork[site] || comesAfterWork(site, path)
		}
		noteWork(acquire, instr, path)
	})
	for _, site := range acquire.Siblings(summary.Is(command.Delete, command.Expire, command.Write)) {
		prolongs := site.Verb == command.Expire && afterWork[site] && !acquire.TTL.None()
		switch {
		case site.Verb == command.Delete && afterWork[site]:
			c.Releases = append(c.Releases, site)
		case site.Verb == command.Delete || sites[site.Observed().Instr] != site || site.Has(summary.Judged):
		case prolongs || keepsAlive(acquire, site):
			c.renewals = append(c.renewals, site)
		}
	}
	if c.released != summary.OnFailure {
		for _, release := range c.Releases {
			release.Marks |= summary.Settled
		}
		if !slices.ContainsFunc(c.Releases, func(s *summary.Site) bool { return s.Has(summary.Postponed) }) {
			acquire.Marks |= summary.Settled
		}
	}
	l.candidates = append(l.candidates, c)
}

// keepsAlive reports whether site renews the key as only a holder would: in a
// loop, or after a read has found the value that acquire stores.
func keepsAlive(acquire, site *summary.Site) bool {
	if site.Has(summary.Repeated) {
		return true
	}
	if !site.Has(summary.Consulted) || !unique(acquire) {
		return false
	}
	isMine := func(v ssa.Value) bool { return term.Same(site.In.Package().Terms.Of(v), acquire.Value) }
	for instr := range code.Instructions(site.In.SSA) {
		test, ok := instr.(*ssa.BinOp)
		if ok && code.Dominates(acquire.Instr, test) && code.Dominates(test, site.Instr) && (isMine(test.X) || isMine(test.Y)) {
			return true
		}
	}
	return false
}

func noteWork(acquire *summary.Site, instr ssa.Instruction, path *trace.Path) {
	if _, deferred := instr.(*ssa.Defer); !deferred && (acquire.IsWork(instr) || trace.EffectOf(instr) == trace.Waits) {
		path.Marks |= worked
	}
}

func comesAfterWork(site *summary.Site, path *trace.Path) bool {
	later := site.Deferred() || site.Has(summary.Postponed) || site.Callback() && site.Verb == command.Expire
	return later || path.Marks&worked != 0 || site.Observed().Profile().AfterWork
}

// howReleased walks the paths on which nothing fails.
func howReleased(acquire *summary.Site, sites map[ssa.Instruction]*summary.Site) summary.When {
	var ends []trace.Path
	outcome := acquire.Walk(acquire.IfVacant, trace.Scenario{Smooth: true, Observe: func(instr ssa.Instruction, path *trace.Path) bool {
		if instr == acquire.Instr { // the next round of a loop
			ends = append(ends, *path)
			return false
		}
		if site := sites[instr]; site != nil && site.Verb == command.Delete && comesAfterWork(site, path) {
			path.Marks |= releaseMarks[site.Observed().Profile().When]
		} else if acquire.Touches(instr) && consults(instr, sites) {
			path.Marks |= released
		}
		noteWork(acquire, instr, path)
		return true
	}})
	for _, exit := range outcome.Exits {
		if !exit.Fails {
			ends = append(ends, exit.Path)
		}
	}
	releases := func(end trace.Path) bool { return end.Marks&(released|releasedMaybe) != 0 }
	keeps := func(end trace.Path) bool { return end.Marks&released == 0 && end.Marks != 0 }
	switch {
	case !slices.ContainsFunc(ends, releases):
		return summary.OnFailure
	case outcome.Truncated || slices.ContainsFunc(ends, keeps):
		return summary.Sometimes
	}
	return summary.Always
}

// consults reports whether instr is the GET of a GET, compare and DEL.
func consults(instr ssa.Instruction, sites map[ssa.Instruction]*summary.Site) bool {
	for _, site := range sites {
		for inner := range site.Chain() {
			if inner.Verb == command.Delete && inner.Has(summary.Consulted) && code.Dominates(instr, inner.Instr) {
				return true
			}
		}
	}
	return false
}

// weigh decides whether a candidate is a lock, now that the whole package is known.
func (l *Locks) weigh(c candidate) {
	acquire := c.Acquire
	if acquire.Library == "" && !l.isLock(c) {
		return
	}
	for _, site := range slices.Concat(c.Releases, c.renewals) {
		l.use(acquire, site)
	}
	if c.released != summary.OnFailure {
		l.Sections = append(l.Sections, c.Section)
	}
}

func (l *Locks) isLock(c candidate) bool {
	acquire := c.Acquire
	named := (saysLock(acquire) || acquire.Has(summary.Lock)) && !saysMarker(acquire)
	compares := func(site *summary.Site) bool { return site.Token != nil }
	switch {
	case l.counted(acquire):
		return false
	case c.released == summary.Always:
		// A flag that is raised without asking, for others to look at, excludes nobody.
		return named || slices.ContainsFunc(c.Releases, compares) || heeded(acquire) && !saysMarker(acquire) && !l.readAsData(acquire)
	case c.released == summary.Sometimes:
		return named || slices.ContainsFunc(c.Releases, compares) && !saysMarker(acquire)
	}
	keptAlive := slices.ContainsFunc(c.renewals, func(site *summary.Site) bool { return keepsAlive(acquire, site) })
	if !keptAlive || saysMarker(acquire) || acquire.TTL.None() {
		return false
	}
	return heeded(acquire) && (named || leads(acquire) || !l.readAsData(acquire) && unique(acquire))
}
