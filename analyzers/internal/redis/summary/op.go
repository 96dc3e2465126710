// Package summary answers "what does this function say to Redis?". A command
// sent by a wrapper reappears at each call of the wrapper, in the caller's
// terms, and crosses packages as a fact.
package summary

import (
	"cmp"
	"go/token"
	"go/types"
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/naming"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// Marks are what has been found out about a command. Callers inherit them.
type Marks uint32

// The marks that follow from how a command is sent.
const (
	Transacted Marks = 1 << iota // between MULTI and EXEC
	Watched                      // in a transaction under WATCH
	Presumed                     // known only by an interface method's name
	Postponed                    // by a goroutine, or by a function that is handed out
	Repeated                     // in a loop
	Consulted                    // after a read of the same key

	// Package lockkey sets the rest.

	Lock     // the acquire of a lock
	LockLike // an acquire whose names say lock, though no release is seen
	Claims   // a write that acts as an acquire, after a check
	Armed    // an acquire whose key gets an expiry in some other way
	Split    // an acquire that is known to be followed by its EXPIRE
	Compared // an acquire whose value a release compares
	Vouched  // an acquire whose release compares more than its value
	Ignored  // an acquire whose refusal is known to be ignored
	Judged   // a release, renewal or takeover that is known to be one
	Arms     // a command that gives a lock a new TTL
	Settled  // part of a critical section that is complete inside the callee
)

// An Op is a command as one function sees it.
type Op struct {
	command.Command
	Context *term.Term
	Marks   Marks
	// Place is where the client is called.
	Place string
	// Depth counts the wrappers around the client's call, and Stale those among
	// them that had nothing to add to the key.
	Depth, Stale int
}

// Has reports whether op has any of the marks.
func (op Op) Has(marks Marks) bool { return op.Marks&marks != 0 }

// MayShareKey is false if one command needs a hash and the other a string.
func (op Op) MayShareKey(other *Site) bool {
	onString := func(op Op) bool {
		return !op.InHash && !op.Scripted && op.Verb >= command.Acquire && op.Verb <= command.Read
	}
	return (!op.InHash || !onString(other.Op)) && (!other.InHash || !onString(op))
}

// Takes reports whether op tries to take its key.
func (op Op) Takes() bool { return op.Verb == command.Acquire || op.Has(Claims) }

// A Function is a body with the commands that it sends, in block order.
type Function struct {
	SSA   *ssa.Function
	Sites []*Site
	// Name and Receiver are the words of the declaration that it is or lies in.
	Name, Receiver naming.Words

	pkg   *Package
	at    map[ssa.Instruction][]*Site
	byKey map[term.Template][]*Site
	steps int // walked so far
}

// Declared returns the declaration that f is or lies in. It is nil for the package initialiser.
func (f *Function) Declared() *types.Func { return code.Object(code.Outermost(f.SSA)) }

// A Site is an instruction that sends a command, itself or through a callee.
type Site struct {
	Op
	In    *Function
	Instr ssa.Instruction
	// Template is that of the key, and Resolved the key with its fields filled in.
	Template term.Template
	Resolved *term.Term
	// Callee is the function called or handed out, or nil for a literal.
	Callee *types.Func
	// Inner is the site in the callee, if that is in this package.
	Inner *Site

	client   *client.Function // if the site calls one
	imported *exported        // if the callee is in another package
	batch    client.Batch
	handed   bool // the callee is returned or stored, not called
	callback bool // the callee is a literal passed to another function

	returns [command.NumReplies]*response
	profile *Profile
}

// Pos is the position of the site's instruction.
func (s *Site) Pos() token.Pos {
	if s.Instr.Pos().IsValid() || s.Callee != nil {
		return cmp.Or(s.Instr.Pos(), s.In.SSA.Pos())
	}
	return s.Inner.Pos()
}

// Direct reports whether the site calls a client or a library itself.
func (s *Site) Direct() bool { return s.client != nil }

// Deferred reports whether the site is a defer statement.
func (s *Site) Deferred() bool {
	_, ok := s.Instr.(*ssa.Defer)
	return ok
}

// Callback reports whether the command is in a literal that is passed to another function.
func (s *Site) Callback() bool { return s.callback }

// Batched reports whether the site only queues its command.
func (s *Site) Batched() bool { return s.batch != client.Alone || s.Has(Transacted) }

// Chain yields the site and those inside it, within this package.
func (s *Site) Chain() iter.Seq[*Site] {
	return func(yield func(*Site) bool) {
		for site := s; site != nil; site = site.Inner {
			if !yield(site) {
				return
			}
		}
	}
}

// Current returns the site's Op with the marks that inner sites have gained since.
func (s *Site) Current() Op {
	op := s.Op
	for site := range s.Chain() {
		op.Marks |= site.Marks
	}
	return op
}

// Has reports whether the site or one inside it has any of the marks.
func (s *Site) Has(marks Marks) bool { return s.Current().Has(marks) }

// Takes reports whether the site tries to take its key.
func (s *Site) Takes() bool { return s.Current().Takes() }

// First reports whether test holds here but not yet inside the callee. A
// finding made there only is made once, where its cause is.
func (s *Site) First(test func(Op) bool) bool {
	switch {
	case !test(s.Current()):
		return false
	case s.Inner != nil:
		return s.Inner.Verb == command.Pending || !test(s.Inner.Current())
	case s.imported != nil:
		return s.imported.Verb == command.Pending || !test(s.imported.Op)
	}
	return true
}

// Written returns the site inside the function's own literals that s stands for.
func (s *Site) Written() *Site {
	for s.Callee == nil {
		s = s.Inner
	}
	return s
}

// Observed returns the site at which a walk of the function sees the command.
func (s *Site) Observed() *Site {
	for s.Callee == nil && !s.handed {
		s = s.Inner
	}
	return s
}

// SameKey reports whether two sites of one function work on the same key or lock.
func (s *Site) SameKey(other *Site) bool {
	if s.Key == nil || other.Key == nil || s.Library != other.Library || !s.MayShareKey(other) {
		return false
	}
	if s.Library != "" && s.Verb != other.Verb && (s.Key.IsZero() || other.Key.IsZero()) {
		return true // The lock is released through the handle that was returned.
	}
	return term.Same(s.Key, other.Key) || s.Template == other.Template && term.Same(s.Resolved, other.Resolved)
}

// Siblings returns the function's other sites on the same key with one of the verbs.
func (s *Site) Siblings(test func(command.Verb) bool) []*Site {
	var siblings []*Site
	for _, other := range s.In.byKey[s.bucket()] {
		if other != s && test(other.Verb) && s.SameKey(other) {
			siblings = append(siblings, other)
		}
	}
	return siblings
}

// bucket is the same for all sites that SameKey may pair.
func (s *Site) bucket() term.Template {
	if s.Library != "" {
		return term.Template(s.Library)
	}
	return s.Template
}
