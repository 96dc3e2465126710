package redis

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// First returns the sites at which test comes to hold, at most one for each key of a function.
func (r *Result) First(test func(summary.Op) bool) []*summary.Site {
	var sites []*summary.Site
	found := map[*summary.Site]bool{}
	for _, site := range r.Sites {
		if !site.First(test) {
			continue
		}
		if site.Key.IsZero() || !slices.ContainsFunc(site.Siblings(summary.Is(site.Verb)), func(other *summary.Site) bool { return found[other] }) {
			found[site] = true
			sites = append(sites, site)
		}
	}
	return sites
}

// Pos returns the start of the call that site stands for.
func (r *Result) Pos(site *summary.Site) token.Pos {
	pos := site.Written().Pos()
	if call := r.Source.CallAt(pos); call != nil {
		return call.Pos()
	}
	return pos
}

// Report reports a finding at site.
func (r *Result) Report(pass *analysis.Pass, site *summary.Site, message string, related ...analysis.RelatedInformation) {
	pass.Report(r.Diagnostic(site, message, related...))
}

// Diagnostic returns a finding at site. Evidence at the same place is left out.
func (r *Result) Diagnostic(site *summary.Site, message string, related ...analysis.RelatedInformation) analysis.Diagnostic {
	pos := r.Pos(site)
	related = slices.DeleteFunc(related, func(info analysis.RelatedInformation) bool { return info.Pos == pos || !info.Pos.IsValid() })
	return analysis.Diagnostic{Pos: pos, Message: message, Related: related}
}

// Note returns a piece of evidence at the place where site's key is decided.
func (r *Result) Note(site *summary.Site, message string) analysis.RelatedInformation {
	return analysis.RelatedInformation{Pos: r.Pos(lockkey.Home(site)), Message: message}
}

// Call names what site calls, and where a wrapper in another package sends the command.
func (r *Result) Call(site *summary.Site) string {
	site = site.Written()
	name := site.Callee.Name()
	if site.Direct() {
		if site.Scripted {
			return "the script"
		}
		return name
	}
	if !strings.HasPrefix(site.Place, r.Source.Types.Name()+"/") {
		name += " (" + site.Place + ")"
	}
	return name
}

// Key names the key of site, or a library's lock, as the source does.
func (r *Result) Key(site *summary.Site) string {
	site = site.Written()
	spelled := site.Key.String()
	plain := !strings.Contains(spelled, "…") && !strings.Contains(spelled, "()") && site.Key.Kind != term.Choice
	if call := r.Source.CallAt(site.Pos()); !plain && call != nil && (site.Direct() || !joinsSeveral(site.Key)) {
		if expr := r.keyExpression(site, call); expr != nil {
			return types.ExprString(expr)
		}
	}
	if spelled == "…" {
		return "the key"
	}
	return spelled
}

// joinsSeveral reports whether key has more than one variable part, so that no argument of a wrapper may name it.
func joinsSeveral(key *term.Term) bool {
	return key.Kind == term.Concat && len(slices.DeleteFunc(slices.Clone(key.Args), (*term.Term).IsConstant)) > 1
}

// keyExpression returns the receiver of a library's call, or else the first
// string among the arguments that is no command or script.
func (r *Result) keyExpression(site *summary.Site, call *ast.CallExpr) ast.Expr {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && site.Library != "" && site.Key.Kind != term.Concat && site.Callee.Signature().Recv() != nil {
		return selector.X
	}
	for _, arg := range call.Args {
		if list, ok := arg.(*ast.CompositeLit); ok && len(list.Elts) > 0 {
			arg = list.Elts[0]
		}
		if info := r.Source.Info.Types[arg]; info.Type != nil && code.IsBasic(info.Type, types.IsString) && (info.Value == nil || !site.Direct()) {
			return arg
		}
	}
	return nil
}

// Lifetime names the TTL of acquire, with its length if that is known.
func Lifetime(acquire *summary.Site) string {
	if ttl, ok := acquire.TTL.Constant(); ok {
		return fmt.Sprintf("the %v TTL", ttl)
	}
	return "the TTL"
}
