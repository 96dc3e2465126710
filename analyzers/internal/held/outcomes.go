package held

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// maxOutcomes is how many ways to return a caller is asked to tell apart.
const maxOutcomes = 4

// summarise turns the function's exits into the outcomes that its callers see.
func (w *walker) summarise() {
	exits := w.result.Exits
	if sure := without(exits, func(e Exit) bool { return e.Doubtful }); len(sure) > 0 {
		exits = sure
	}
	var outcomes []summary.Outcome
	for i := range exits {
		exit := &exits[i]
		exit.Outcome = summary.Outcome{When: w.onEntry(exit.Facts), Changes: w.changes(exit), Then: w.afterwards(exit)}
		exit.Fails = w.fails(exit.Outcome.Then)
		outcomes = addOutcome(outcomes, exit.Outcome)
	}
	if len(outcomes) > 1 && (len(outcomes) > maxOutcomes || !w.distinguishable(outcomes) || keepsOnlyOnFailure(exits)) {
		outcomes = []summary.Outcome{obscure(outcomes)}
	}
	if len(outcomes) == 1 {
		outcomes[0].When = nil
	}
	w.result.Exits, w.result.Outcomes = exits, outcomes
}

func (w *walker) onEntry(known cond.Set) (facts []cond.Fact) {
	for i := 0; i < len(known) && (w.takes || len(w.result.Releases) > 0); i++ {
		// A field that the function both tests and changes is a protocol of its own, which callers cannot follow.
		// So is one that it reads under a lock that it takes and releases.
		protocol := (known[i].Source == cond.Expired || w.hasSection()) && known[i].X.Root.Kind != access.Local && w.logic.Volatile(known[i].Test)
		if known[i].Source != cond.Assigned && !protocol && known[i].VisibleOutside(w.fn) {
			facts = append(facts, known[i].Fact)
		}
	}
	return facts
}

func (w *walker) hasSection() bool {
	return slices.ContainsFunc(w.result.Releases, func(u Unlock) bool { return u.Match == Exact })
}

func (w *walker) afterwards(exit *Exit) (facts []cond.Fact) {
	for i, value := range exit.Return.Results {
		facts = append(facts, w.logic.About(exit.Facts, w.paths.Of(value), w.result.Results[i].Root)...)
	}
	for _, variable := range w.result.Assigns {
		facts = append(facts, w.logic.About(exit.Facts, variable.Deref(), variable.Deref())...)
	}
	return facts
}

// fails judges by the last result, as Go's conventions do.
func (w *walker) fails(then []cond.Fact) bool {
	last := len(w.result.Results) - 1
	if last < 0 {
		return false
	}
	root := w.result.Results[last].Root
	failure := w.logic.Equal(root, w.paths.Nil())
	if types.Identical(w.fn.Signature.Results().At(last).Type(), types.Universe.Lookup("error").Type()) {
		failure = failure.Not()
	}
	return slices.Contains(then, failure) || slices.Contains(then, w.logic.IsTrue(root).Not())
}

func (w *walker) changes(exit *Exit) (changes []summary.Change) {
	for _, hold := range exit.Holds {
		change := summary.Change{Kind: summary.MayTake, Path: w.forCaller(exit, hold.Path), Mode: hold.Mode}
		switch exact := change.Path.Exact(); {
		case hold.Status == Dropped:
			change.Kind = summary.Release
		case hold.Status == Held && exact && !w.returnsHandle(exit, hold) && !w.returnsUnknownFunc(exit):
			change.Kind = summary.Take
		case hold.Status == Lent && exact:
			change.Kind = summary.MayRelease
		case hold.hearsay && len(w.fn.Blocks) > 1 && (w.fn.Parent() == nil || !exact):
			continue // Only a plain wrapper passes it on, or one leak would cloud all its callers' callers.
		case !exact && w.result.Unlocks(hold.Path.Class()):
			continue // One loop locked them all and another unlocked them.
		}
		if !slices.Contains(changes, change) && (change.Kind != summary.Release || !w.isOwnLock(hold.Path)) {
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b summary.Change) int { return cmp.Compare(a.Kind, b.Kind) })
	return changes
}

// returnsHandle reports whether the exit returns a new object, such as a
// transaction or a cursor. Its methods release the lock in ways that vary too much to follow.
func (w *walker) returnsHandle(exit *Exit, hold Hold) bool {
	for i := range exit.Return.Results {
		value := w.paths.ReturnedValue(exit.Return, i)
		path, name := w.paths.Of(value), access.TypeName(value.Type())
		_, isBasic := value.Type().Underlying().(*types.Basic)
		if name != "" && name != "error" && !code.IsFunc(value.Type()) && !isBasic && path.Root.Kind == access.Local && !hold.Path.HasPrefix(path) {
			return true
		}
	}
	return false
}

// returnsUnknownFunc reports whether the exit returns a function whose calls cannot be followed. It may be what releases the lock.
func (w *walker) returnsUnknownFunc(exit *Exit) bool {
	for i, result := range exit.Return.Results {
		if code.IsFunc(result.Type()) && w.paths.Of(w.paths.ReturnedValue(exit.Return, i)) != w.paths.Nil() {
			if w.calls.DescribeResults(w.result.Func); w.result.Results[i].Closure == nil {
				return true
			}
		}
	}
	return false
}

// isOwnLock reports whether a lock that was released unmatched is one that this
// function takes itself, and that the dataflow took some other release to be for.
func (w *walker) isOwnLock(lock *access.Path) bool {
	known := lock.Outside(w.fn).Exact()
	return slices.ContainsFunc(w.result.Releases, func(u Unlock) bool {
		return u.Match == Alias && (u.Earlier.Path == lock || !known && u.Path.Class() == lock.Class())
	})
}

// forCaller names a lock as the caller can: by a parameter, a global or a result.
func (w *walker) forCaller(exit *Exit, lock *access.Path) *access.Path {
	if outside := lock.Outside(w.fn); outside.Exact() {
		return outside
	}
	for i := range exit.Return.Results {
		if result := w.paths.Of(w.paths.ReturnedValue(exit.Return, i)); lock.HasPrefix(result) {
			return access.Binding{{From: result, To: w.result.Results[i].Root}}.Apply(lock)
		}
	}
	return lock.Anonymous()
}

func common[T comparable](a, b []T) []T {
	return without(a, func(element T) bool { return !slices.Contains(b, element) })
}

func addOutcome(outcomes []summary.Outcome, next summary.Outcome) []summary.Outcome {
	for i, known := range outcomes {
		if len(known.Changes) == len(next.Changes) && len(common(known.Changes, next.Changes)) == len(next.Changes) {
			outcomes[i].When, outcomes[i].Then = common(known.When, next.When), common(known.Then, next.Then)
			return outcomes
		}
	}
	return append(outcomes, next)
}

// Distinguishable reports whether a caller can tell which of two outcomes it got.
func Distinguishable(logic cond.Logic, a, b summary.Outcome) bool {
	return logic.Contradict(a.When, b.When) || logic.Contradict(a.Then, b.Then)
}

func (w *walker) distinguishable(outcomes []summary.Outcome) bool {
	for i, a := range outcomes {
		for _, b := range outcomes[:i] {
			if !Distinguishable(w.logic, a, b) {
				return false
			}
		}
	}
	return true
}

// keepsOnlyOnFailure spots a leak, which should not be passed on to callers as a contract.
func keepsOnlyOnFailure(exits []Exit) bool {
	keeps := func(e Exit) bool {
		return slices.ContainsFunc(e.Outcome.Changes, func(c summary.Change) bool { return c.Kind == summary.Take })
	}
	return slices.ContainsFunc(exits, keeps) && !slices.ContainsFunc(exits, func(e Exit) bool { return keeps(e) && !e.Fails })
}

// obscure merges outcomes into one that claims only what they share.
func obscure(outcomes []summary.Outcome) summary.Outcome {
	merged := summary.Outcome{Changes: outcomes[0].Changes, Then: outcomes[0].Then}
	for _, outcome := range outcomes {
		merged.Changes, merged.Then = common(merged.Changes, outcome.Changes), common(merged.Then, outcome.Then)
	}
	shared := slices.Clip(merged.Changes)
	merged.Changes = shared
	for _, outcome := range outcomes {
		for _, change := range outcome.Changes {
			unsure := summary.Change{Kind: summary.MayTake, Lock: change.Lock}
			if change.Kind.Releases() {
				unsure.Kind = summary.MayRelease
			}
			if !slices.Contains(shared, change) && !slices.Contains(merged.Changes, unsure) {
				merged.Changes = append(merged.Changes, unsure)
			}
		}
	}
	return merged
}
