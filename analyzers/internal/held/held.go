// Package held answers "which locks are held here?" with one forward dataflow
// over each function, and derives from it how the function leaves its locks.
package held

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/calls"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/source"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Flow is what the dataflow found in one function.
type Flow struct {
	*summary.Func
	// Steps are the reachable instructions that call, wait or touch memory.
	Steps []Step
	Exits []Exit
	// Releases has an entry for each state in which a lock is released.
	Releases []Unlock
	// Laps lists the locks that are still held when a loop comes round to take them again.
	Laps []Lap

	// DeadEnds are the blocks in which a call never returns.
	DeadEnds []*ssa.BasicBlock

	entering [][]State // by block; kept only if the function takes a lock
}

// Unlocks reports whether the function releases a lock of that class.
func (f *Flow) Unlocks(class *access.Path) bool {
	return slices.ContainsFunc(f.Releases, func(u Unlock) bool { return u.Path.Class() == class })
}

// A Step is an instruction with the states in which it starts. The states of
// a deferred call are those in which it runs.
type Step struct {
	Instr  ssa.Instruction
	States []State
}

// An Exit is one state in which the function returns.
type Exit struct {
	Return *ssa.Return
	State
	Outcome summary.Outcome
	// Fails is set if the results are an error, false or nil.
	Fails bool
}

// A Lap is a lock that one iteration of a loop leaves held for the next.
type Lap struct {
	Hold
	// Block is where the next iteration meets it.
	Block *ssa.BasicBlock
	// Deferred is set if a deferred call is going to release it.
	Deferred bool
}

// Match says what an unlock found.
type Match uint8

// What an unlock can find.
const (
	Exact     Match = iota // the lock, held
	Alias                  // a lock that may be the same one
	WrongMode              // the lock, held in the other mode
	Again                  // the lock, already released
	Missing                // nothing: the lock can only be the caller's
)

// An Unlock is the release of a lock in one state.
type Unlock struct {
	summary.Lock
	At    ssa.Instruction
	Match Match
	// Earlier is the hold that is matched, or for Again the first release.
	Earlier Hold
	State   State
	// Brief is set if the same call takes the lock back, as Cond.Wait does.
	Brief bool
}

// An Analysis holds the flows of one package.
type Analysis struct {
	pkg   *source.Package
	calls *calls.Resolver
	logic cond.Logic
	flows map[*summary.Func]*Flow
	// unfinished are the functions whose dataflow is waiting for a callee's.
	unfinished map[*summary.Func]bool
}

// Analyse runs the dataflow on every function of pkg, callees first, and
// fills in the Outcomes of their summaries. A recursive call is taken to leave
// the locks as they are, but for those that its function only releases.
func Analyse(pkg *source.Package, resolver *calls.Resolver) []*Flow {
	a := &Analysis{pkg, resolver, cond.Logic{Paths: resolver.Paths}, map[*summary.Func]*Flow{}, map[*summary.Func]bool{}}
	flows := make([]*Flow, len(pkg.Funcs()))
	for i, fn := range pkg.Funcs() {
		flows[i] = a.flow(resolver.Func(fn))
	}
	return flows
}

func (a *Analysis) flow(f *summary.Func) *Flow {
	flow := a.flows[f]
	if flow == nil && f.Body != nil {
		flow = &Flow{Func: f}
		a.flows[f] = flow
		a.unfinished[f] = true
		defer delete(a.unfinished, f)
		defer source.Blame(f.Body)
		if reason := newWalker(a, flow).run(); reason != "" {
			*flow = Flow{Func: f}
			a.pkg.Skip(f.Body, reason)
		}
	}
	return flow
}

// summarised returns targets once their Outcomes are known.
func (a *Analysis) summarised(targets []summary.Closure) []summary.Closure {
	for _, target := range targets {
		a.flow(target.Func)
	}
	return targets
}
