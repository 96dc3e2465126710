package callers

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/stdlib"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// Threads says which goroutines run a function.
type Threads struct {
	// API is set if the package's users can reach the function on their own goroutines.
	API bool
	// Entry is the first function of a goroutine that the package starts, or a handler.
	Entry *effects.Func
	// Many is set if there is more than one such goroutine.
	Many bool
}

// Overlaps reports whether code on t can be shown to run beside code on other.
func (t Threads) Overlaps(other Threads) bool {
	if t.Entry == nil || other.Entry == nil {
		return t.Entry != nil && other.API || other.Entry != nil && t.API
	}
	return t.Entry != other.Entry || t.Many || other.Many || t.API || other.API
}

// IsAloneWith reports whether one and the same goroutine is all that is known to run both.
func (t Threads) IsAloneWith(other Threads) bool {
	return t.Entry != nil && t == other && !t.Many && !t.API
}

func (t Threads) union(other Threads) Threads {
	t.API = t.API || other.API
	t.Many = t.Many || other.Many || t.Entry != nil && other.Entry != nil && t.Entry != other.Entry
	if t.Entry == nil {
		t.Entry = other.Entry
	}
	return t
}

// Threads returns the goroutines that are known to run f.
func (c *Context) Threads(f *effects.Func) Threads {
	if c.threads != nil {
		return c.threads[f]
	}
	c.threads = map[*effects.Func]Threads{}
	for f := range c.All() {
		if stdlib.IsHandler(f.Body.Signature) {
			c.threads[f] = Threads{Entry: f, Many: true}
		} else if c.IsExported(f) && !c.onlyStarted(f) || f.Name == "main" {
			c.threads[f] = Threads{API: true}
		}
	}
	c.spread(slices.Clip(c.Funcs), func(call *effects.Call, callee *effects.Func) bool {
		threads := c.threads[call.Caller]
		if call.Timing != summary.Now {
			threads = Threads{Entry: callee, Many: call.Timing == summary.Parallel || c.startsManyOnOneObject(call)}
		}
		before := c.threads[callee]
		c.threads[callee] = before.union(threads)
		return c.threads[callee] != before
	})
	return c.threads[f]
}

// LeadsTo reports whether from is f or, within a few steps, runs it with at most that timing.
func (c *Context) LeadsTo(from, f *effects.Func, timing summary.Timing) bool {
	queue, seen := []*effects.Func{f}, map[*effects.Func]bool{f: true}
	for ; len(queue) > 0 && !seen[from] && len(seen) < maxClimb; queue = queue[1:] {
		for _, call := range c.Callers(queue[0]) {
			if call.Timing <= timing && !seen[call.Caller] {
				queue, seen[call.Caller] = append(queue, call.Caller), true
			}
		}
	}
	return seen[from]
}

// AreAlternatives reports whether one function starts both goroutines, and under opposite conditions.
func (c *Context) AreAlternatives(a, b *effects.Func) bool {
	if a == nil || b == nil || len(c.Callers(a)) != 1 || len(c.Callers(b)) != 1 {
		return false
	}
	first, second := c.Callers(a)[0], c.Callers(b)[0]
	conditions := func(start *effects.Call) []cond.Fact { return effects.Conditions(start.Caller, start.States, nil) }
	return first.Caller == second.Caller && first.Timing != summary.Now && second.Timing != summary.Now &&
		!first.Caller.InLoop(first.At, nil) && c.Logic.Contradict(conditions(first), conditions(second))
}

// onlyStarted reports whether the package uses f only as the body of a goroutine.
func (c *Context) onlyStarted(f *effects.Func) bool {
	for _, call := range c.Callers(f) {
		if call.Timing == summary.Now {
			return false
		}
	}
	return len(c.Callers(f)) > 0
}

func (c *Context) startsManyOnOneObject(call *effects.Call) bool {
	var object *access.Path
	if callee := call.Callee.Func; callee.Body.Signature.Recv() != nil {
		object = call.Callee.Binding.Apply(callee.Params[0])
	} else if callee.Body.Parent() != nil {
		return false // A literal may work on what its iteration made.
	}
	return call.Caller.InLoop(call.At, object)
}

// An Overlap shows that two runs of a function can work on the same thing at once.
type Overlap struct {
	// At starts the runs, or is nil if Handler is served for each request.
	At      ssa.Instruction
	Handler *effects.Func
}

// maxClimb bounds the callers that one question may visit.
const maxClimb = 256

// Overlapping looks for two runs of f that have the same target, with no lock
// held by their callers. If lingers is set, f leaves its work running when it returns.
func (c *Context) Overlapping(f *effects.Func, target *access.Path, lingers bool) (Overlap, bool) {
	type question struct {
		f       *effects.Func
		target  *access.Path
		lingers bool
	}
	queue := []question{{f, target, lingers}}
	seen := map[question]bool{}
	for ; len(queue) > 0 && len(seen) < maxClimb; queue = queue[1:] {
		q := queue[0]
		if seen[q] || q.target.Outside(q.f.Body) != q.target || len(c.HeldOnEntry(q.f)) > 0 {
			continue
		}
		seen[q] = true
		if stdlib.IsHandler(q.f.Body.Signature) && !isRequest(q.f, q.target) {
			return Overlap{Handler: q.f}, true
		}
		for _, call := range c.Callers(q.f) {
			target := call.Callee.Binding.Apply(q.target).Inside(call.Caller.Body)
			if !target.Exact() || target.Root.Kind == access.Const || len(heldIn(call.States, nil)) > 0 {
				continue
			}
			detached := q.lingers || call.Timing != summary.Now
			if call.Timing == summary.Parallel || detached && (repeats(call, target) || c.hasTwin(q.f, call, q.target)) {
				return Overlap{At: call.At}, true
			}
			queue = append(queue, question{call.Caller, target, detached && !call.Caller.IsJoined(call.At, nil)})
		}
	}
	return Overlap{}, false
}

func isRequest(handler *effects.Func, target *access.Path) bool {
	isReceiver := handler.Body.Signature.Recv() != nil && target.Root.Path == handler.Params[0]
	return target.Root.Func == handler.Body && !isReceiver
}

func repeats(call *effects.Call, target *access.Path) bool {
	for _, header := range call.Caller.Loops(call.At, target) {
		if !call.Caller.IsJoined(call.At, header) {
			return true
		}
	}
	return false
}

// hasTwin reports whether the caller goes on to run f on the same target again.
func (c *Context) hasTwin(f *effects.Func, first *effects.Call, target *access.Path) bool {
	for _, second := range f.Callers {
		if second.Caller == first.Caller && code.Dominates(first.At, second.At) && !first.Caller.JoinsBetween(first.At, second.At) &&
			second.Callee.Binding.Apply(target) == first.Callee.Binding.Apply(target) {
			return true
		}
	}
	return false
}
