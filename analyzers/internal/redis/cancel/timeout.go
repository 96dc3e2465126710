package cancel

import (
	"go/token"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// outlastsLock reports whether the lock has expired anyway when the timeout of ctx ends.
func (r *Release) outlastsLock(ctx *term.Term, view *summary.Site) bool {
	timeout := timeoutOf(ctx)
	if timeout == nil {
		return false
	}
	terms := view.In.Package().Terms
	if sum, ok := terms.Instruction(timeout).(*ssa.BinOp); ok && sum.Op == token.ADD {
		return r.outlasts(terms.Of(sum.X), view) || r.outlasts(terms.Of(sum.Y), view)
	}
	return r.outlasts(timeout, view)
}

func (r *Release) outlasts(timeout *term.Term, view *summary.Site) bool {
	length, known := timeout.Resolve().AsNumber()
	return slices.ContainsFunc(r.leases(view), func(ttl command.TTL) bool {
		lease, constant := ttl.Constant()
		isMultiple := timeout.Kind == term.Scaled && timeout.Number >= 1 && ttl.Unit == time.Nanosecond && term.Same(timeout.Args[0], ttl.Amount)
		return constant && known && time.Duration(length) >= lease || isMultiple || term.Same(timeout, ttl.Amount)
	})
}

// timeoutOf returns how long ctx lasts, or nil.
func timeoutOf(ctx *term.Term) *term.Term {
	switch {
	case strings.HasPrefix(ctx.Name, "context.WithTimeout"):
		return ctx.Args[1]
	case strings.HasPrefix(ctx.Name, "context.WithDeadline") && ctx.Args[1].Kind == term.Call && ctx.Args[1].Name == "(time.Time).Add":
		return ctx.Args[1].Args[1]
	}
	return nil
}

// leases returns the lock's TTL as the acquire has it, as the caller at view gives it, or as an option sets it.
func (r *Release) leases(view *summary.Site) (ttls []command.TTL) {
	for _, site := range slices.Concat(r.Acquire.In.Sites, view.In.Sites) {
		isAcquire := site == r.Acquire || site.Instr == view.Instr && site.Verb == command.Acquire
		if (isAcquire || site.Verb == command.Lease) && site.TTL.Amount != nil {
			ttls = append(ttls, site.TTL)
		}
	}
	if lease, ok := client.DefaultLease[r.Acquire.Library]; ok && len(ttls) == 0 {
		ttls = append(ttls, command.TTL{Amount: term.Num(float64(lease)), Unit: time.Nanosecond})
	}
	return ttls
}
