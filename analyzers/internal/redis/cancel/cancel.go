// Package cancel answers "can the context of this release be done by the time
// the critical section ends?".
package cancel

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// Cause is what ends a context.
type Cause uint8

// The causes.
const (
	derived   Cause = iota // nothing but its parent
	explicit               // its cancel function, if that is called
	Request                // the client goes away
	Timeout                // the work takes too long
	Signal                 // the process is told to stop
	Group                  // a goroutine of the group fails, or Wait returns
	Cancelled              // its cancel function has been called
)

// makers are the functions whose result is known. The parent is the first
// context among their arguments.
var makers = map[string]Cause{
	"(*net/http.Request).Context":              Request,
	"context.WithTimeout":                      Timeout,
	"context.WithTimeoutCause":                 Timeout,
	"context.WithDeadline":                     Timeout,
	"context.WithDeadlineCause":                Timeout,
	"os/signal.NotifyContext":                  Signal,
	"golang.org/x/sync/errgroup.WithContext#1": Group,
	"context.WithCancel":                       explicit,
	"context.WithCancelCause":                  explicit,
	"context.WithValue":                        derived,
	tracerStart:                                derived,
}

const tracerStart = "(go.opentelemetry.io/otel/trace.Tracer).Start"

// A Release is one whose context may be done.
type Release struct {
	lockkey.Pair
	Cause Cause
	// Made is the instruction that yields the context.
	Made ssa.Instruction
}

// Find returns the releases of sections whose context may be done, also by
// what a caller in the package passes in.
func Find(pkg *summary.Package, sections []lockkey.Section) []Release {
	callers := map[*summary.Site][]*summary.Site{}
	for _, f := range pkg.Functions {
		for _, site := range f.Sites {
			callers[site.Inner] = append(callers[site.Inner], site)
		}
	}
	var found []Release
	for _, section := range sections {
		found = append(found, doomed(section, callers)...)
	}
	return found
}

// doomed returns the releases of section that may fail, unless a deferred one that cannot stands behind them.
func doomed(section lockkey.Section, callers map[*summary.Site][]*summary.Site) (found []Release) {
	if section.Acquire.Library == client.Etcd && endsSession(section.Acquire.Instr.Parent()) {
		return nil
	}
	for _, release := range section.Releases {
		r := Release{Acquire: section.Acquire, Other: release}
		views := []*summary.Site{release}
		for len(views) > 0 && !r.explain(views[0]) {
			views = append(views[1:], callers[views[0]]...)
		}
		if len(views) > 0 {
			found = append(found, r)
		} else if release.Deferred() {
			return nil
		}
	}
	return found
}

// endsSession reports whether fn defers closing a session, which takes its locks with it.
func endsSession(fn *ssa.Function) bool {
	for instr := range code.Instructions(fn) {
		if deferred, ok := instr.(*ssa.Defer); ok {
			if callee, _ := code.Callee(&deferred.Call); callee != nil && callee.Name() == "Close" && code.Receiver(callee) == "Session" {
				return true
			}
		}
	}
	return false
}

// explain looks for a cause in the release's context as view sees it.
func (r *Release) explain(view *summary.Site) bool {
	for ctx := view.Context; ctx != nil && ctx.Kind == term.Call; ctx = parent(ctx) {
		cause, ok := makers[ctx.Name]
		if !ok {
			return false
		}
		r.Cause, r.Made = cause, view.In.Package().Terms.Instruction(ctx)
		switch {
		case r.Made == nil || cause == derived:
		case cause == Group && view != r.Other && neverFails(r.Made): // Only Wait cancels it, once the work is done.
		case cause == Request:
			return ctx.Args[0].Kind != term.Call // WithContext may have given it any context.
		case r.Made == view.Instr || r.Made == view.Written().Instr: // made by the release for itself
		case view == r.Other && r.cancelledFirst():
			r.Cause = Cancelled
			return true
		case cause != explicit && !r.outlastsLock(ctx, view) && (view != r.Other && !r.madeInside(view) || view == r.Other && r.spansWork()):
			return true
		}
	}
	return false
}

// neverFails reports whether made makes an errgroup whose every function is a literal that returns nil.
func neverFails(made ssa.Instruction) bool {
	isGroup := func(v ssa.Value) bool {
		result, ok := code.Origin(v).(*ssa.Extract)
		return ok && any(result.Tuple) == any(made) && result.Index == 0
	}
	started := false
	for instr := range code.Instructions(made.Parent()) {
		call, ok := instr.(*ssa.Call)
		if !ok || !slices.ContainsFunc(call.Call.Args, isGroup) || code.CallsAny(call, "Wait", "SetLimit") {
			continue
		}
		if started = code.CallsAny(call, "Go", "TryGo") && returnsNil(code.Literal(call.Call.Args[1])); !started {
			return false
		}
	}
	return started
}

func returnsNil(fn *ssa.Function) bool {
	return fn != nil && !slices.ContainsFunc(fn.Blocks, func(block *ssa.BasicBlock) bool {
		ret, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		if !returns {
			return false
		}
		_, isNil := ret.Results[0].(*ssa.Const)
		return !isNil
	})
}

func parent(ctx *term.Term) *term.Term {
	if ctx.Name == tracerStart {
		return ctx.Args[1]
	}
	return ctx.Args[0]
}

// madeInside reports whether the context comes from a literal that view, a caller, calls.
func (r *Release) madeInside(view *summary.Site) bool {
	return r.Made.Parent() != view.Instr.Parent() || !code.Dominates(r.Made, view.Instr)
}

// Path marks.
const (
	made uint8 = 1 << iota
	aged
)

// spansWork reports whether work runs between the making of the context and the release.
func (r *Release) spansWork() bool {
	before := r.Made.Parent() != r.Acquire.Instr.Parent() && r.encloses() || code.Dominates(r.Made, r.Acquire.Instr)
	if before || r.Other.Has(summary.Postponed) && r.Made.Parent() == r.Other.Instr.Parent() {
		return true
	}
	marks := r.marksAtRelease(func(instr ssa.Instruction, path *trace.Path) {
		if _, deferred := instr.(*ssa.Defer); instr == r.Made {
			path.Marks = made
		} else if path.Marks == made && !deferred && r.Acquire.IsWork(instr) && instr.Parent() == r.Made.Parent() && !r.inDeferredLiteral() {
			path.Marks = aged
		}
	})
	return slices.Contains(marks, aged)
}

// encloses reports whether the context is made outside the literal that has the section.
func (r *Release) encloses() bool {
	fn := r.Acquire.Instr.Parent()
	for fn != nil && fn != r.Made.Parent() {
		fn = fn.Parent()
	}
	return fn != nil
}

// inDeferredLiteral reports whether the context is made for the clean-up alone.
func (r *Release) inDeferredLiteral() bool {
	return r.Other.Deferred() && r.Made.Parent() != r.Other.Instr.Parent()
}

// cancelledFirst reports whether every path calls the context's cancel function before the release.
func (r *Release) cancelledFirst() bool {
	marks := r.marksAtRelease(func(instr ssa.Instruction, path *trace.Path) {
		// A goroutine may call it at any time, or never.
		inSequence := instr.Parent() == r.Acquire.Instr.Parent() || instr.Parent() == r.Other.Observed().Instr.Parent()
		if call, ok := instr.(ssa.CallInstruction); ok && inSequence && !call.Common().IsInvoke() {
			if result, ok := code.Origin(call.Common().Value).(*ssa.Extract); ok && any(result.Tuple) == any(r.Made) {
				path.Marks = aged
			}
		}
	})
	return len(marks) > 0 && !slices.Contains(marks, 0)
}

func (r *Release) marksAtRelease(observe func(ssa.Instruction, *trace.Path)) (marks []uint8) {
	lockkey.Granted(r.Acquire, false, func(instr ssa.Instruction, path *trace.Path) {
		if instr == r.Other.Observed().Instr {
			marks = append(marks, path.Marks)
		}
		observe(instr, path)
	})
	return marks
}
