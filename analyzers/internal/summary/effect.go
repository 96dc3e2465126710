package summary

import (
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/cond"
)

// EffectKind says what happens to an effect's path.
type EffectKind uint8

// The kinds of effect.
const (
	Acquire EffectKind = iota // waits for the mutex
	Read                      // reads the memory; summaries leave these out
	Write                     // changes the memory
	Stream                    // writes to an io.Writer, which may or may not synchronise
	Persist                   // changes files or a database
	Invoke                    // calls the function value, or its Method
	Format                    // passes the slice's elements to fmt
	Receive                   // waits to receive from the channel
	Send                      // waits to send on the channel
	Join                      // waits for the WaitGroup
)

// Mutates reports whether the effect is one that a mutex is meant to serialise.
func (k EffectKind) Mutates() bool { return k == Write || k == Stream || k == Persist }

// Waits reports whether the effect needs another goroutine to act.
func (k EffectKind) Waits() bool { return k == Receive || k == Send || k == Join }

// Timing says when something runs, compared with the call that causes it.
type Timing uint8

// The timings, from least to most concurrent.
const (
	Now      Timing = iota // before the call returns
	Later                  // on another goroutine
	Parallel               // on many goroutines at once
)

// Doubt measures what must come true along a chain of calls for its effect to happen.
type Doubt struct {
	// Calls is the length of the chain, and Branches counts those that lie off their function's main path.
	Calls, Branches uint8
	// Modal is set if one of them depends on the state that an object is in.
	// That state may well be what keeps the effect from doing harm.
	Modal bool
}

// A chain with more than these shows nothing about objects that it knows only by type.
const (
	MaxCalls    = 5
	MaxBranches = 3
)

// Plain reports whether the chain is direct enough to count without knowing its objects.
func (d Doubt) Plain() bool { return d.Short() && !d.Modal }

// Short reports whether the chain has few calls and few branches.
func (d Doubt) Short() bool { return d.Calls <= MaxCalls && d.Branches <= MaxBranches }

// An Effect is something that a function, or anything it calls, may do.
type Effect struct {
	Kind   EffectKind
	Path   *access.Path
	Mode   Mode   // of an Acquire
	Method string // of an Invoke
	Timing Timing

	// Holding lists the locks that the function holds meanwhile. A mutation
	// has at most one: its guard.
	Holding []Lock
	// Without lists the caller's locks that the function has released by then.
	Without []*access.Path
	// When must hold on entry for the effect to happen.
	When []cond.Fact
	// SteeredBy lists the parameters that alone decide some branch on the way.
	SteeredBy []*access.Path
	Doubt     Doubt

	// At is where the function causes the effect: by calling Callee, whose
	// effect is Via, or by itself. It is nil outside the package under analysis.
	At     ssa.Instruction
	Callee *Func
	Via    *Effect
	// LockedAt is where the function takes the guard of a mutation.
	LockedAt ssa.Instruction
	// Place is where an effect from another package finally happens.
	Place string
}

// Guard returns the mutex under which a mutation happens, or nil.
func (e *Effect) Guard() *access.Path {
	if !e.Kind.Mutates() || len(e.Holding) == 0 {
		return nil
	}
	return e.Holding[0].Path
}

// Origin returns the last link of the effect's chain within this package.
func (e *Effect) Origin() *Effect {
	for e.Via != nil && e.Via.At != nil {
		e = e.Via
	}
	return e
}

// Remote returns the link of the effect's chain that lies in another package, or nil.
func (e *Effect) Remote() *Effect {
	if last := e.Origin().Via; last != nil && last.Place != "" {
		return last
	}
	return nil
}

// Through returns the first instruction in the effect's chain that matches, or nil.
func (e *Effect) Through(match func(ssa.Instruction) bool) ssa.Instruction {
	for ; e != nil && e.At != nil; e = e.Via {
		if match(e.At) {
			return e.At
		}
	}
	return nil
}

// CanBeAvoided reports whether a branch comes before some link in the effect's chain.
func (e *Effect) CanBeAvoided() bool {
	return e.Through(func(instr ssa.Instruction) bool { return instr.Block().Index > 0 }) != nil
}
