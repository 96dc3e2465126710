package evidence

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// Pos returns where a reader would look for instr.
func (w Writer) Pos(instr ssa.Instruction) token.Pos {
	if pos := instr.Pos(); pos.IsValid() {
		return w.graph.Source.Start(pos)
	}
	if next, ok := instr.(*ssa.Next); ok {
		return next.Iter.Pos()
	}
	syntax := instr.Parent().Syntax()
	if _, isReturn := instr.(*ssa.Return); isReturn && syntax != nil {
		return syntax.End() - 1
	}
	// An implicit instruction, such as the call of an iterator, follows its operands.
	for _, operand := range instr.Operands(nil) {
		if source, ok := (*operand).(ssa.Instruction); ok && source.Pos().IsValid() {
			return w.graph.Source.Start(source.Pos())
		}
	}
	if syntax != nil {
		return syntax.Pos()
	}
	return w.graph.Source.Files[0].Package
}

// Note returns one piece of evidence at instr.
func (w Writer) Note(instr ssa.Instruction, format string, args ...any) analysis.RelatedInformation {
	return analysis.RelatedInformation{Pos: w.Pos(instr), Message: fmt.Sprintf(format, args...)}
}

// Taken returns the evidence for a hold.
func (w Writer) Taken(hold held.Hold) analysis.RelatedInformation {
	return w.Note(hold.At, "%s is %s here", w.HoldName(hold), Locked(hold.Mode))
}

// Locked returns "locked" or "read-locked".
func Locked(mode summary.Mode) string {
	if mode == summary.Shared {
		return "read-locked"
	}
	return "locked"
}

// Verb says in the third person what an effect does to its path.
func Verb(effect *summary.Effect) string {
	switch effect.Kind {
	case summary.Acquire:
		if effect.Mode == summary.Shared {
			return "read-locks"
		}
		return "locks"
	case summary.Read:
		return "reads"
	case summary.Invoke:
		return "calls"
	case summary.Receive:
		return "receives from"
	case summary.Send:
		return "sends on"
	case summary.Join:
		return "waits for"
	default:
		return "writes"
	}
}

// Place returns where effect finally happens, for another package to quote.
func (w Writer) Place(effect *summary.Effect) string {
	origin := effect.Origin()
	switch {
	case origin.At == nil:
		return origin.Place
	case origin.Via != nil && origin.Via.Place != "":
		return origin.Via.Place
	}
	return w.graph.Source.Place(origin.At.Pos())
}

// maxChain is how many calls a finding shows; the last is always among them.
const maxChain = 10

// Chain returns the calls by which effect comes about, down to where it does.
func (w Writer) Chain(effect *summary.Effect) (chain []analysis.RelatedInformation) {
	for ; effect != nil && effect.At != nil; effect = effect.Via {
		caller := w.FuncName(effect.At)
		switch via := effect.Via; {
		case via == nil || effect.Callee.IsPrimitive():
			chain = append(chain, w.Note(effect.At, "%s %s %s", caller, Verb(effect), w.subject(effect)))
		case via.At == nil:
			chain = append(chain, w.Note(effect.At, "%s calls %s, which %s it at %s", caller, effect.Callee.Name, Verb(effect), via.Place))
		case len(chain) < maxChain:
			chain = append(chain, w.Note(effect.At, "%s calls %s", caller, effect.Callee.Name))
		}
	}
	return chain
}

// Around is Chain without the link that the finding itself points at.
func (w Writer) Around(effect, culprit *summary.Effect) []analysis.RelatedInformation {
	chain := w.Chain(effect)
	if culprit.Via != nil && culprit.Via.Place != "" {
		return chain // That link says where in the other package.
	}
	return slices.DeleteFunc(chain, func(link analysis.RelatedInformation) bool { return link.Pos == w.Pos(culprit.At) })
}

// Overlap returns the evidence that two sections run at once, if there is any.
func (w Writer) Overlap(overlap callers.Overlap) []analysis.RelatedInformation {
	switch {
	case overlap.At != nil:
		return []analysis.RelatedInformation{w.Note(overlap.At, "this lets several of these sections run at once")}
	case overlap.Handler != nil:
		return []analysis.RelatedInformation{{Pos: overlap.Handler.Body.Pos(), Message: "this handler serves many requests at the same time"}}
	}
	return nil
}

// ChangeToUnlock returns the fix that makes the mutex call at release a lock held in mode.
func (w Writer) ChangeToUnlock(at ssa.Instruction, mode summary.Mode) []analysis.SuggestedFix {
	selector, method := w.LockCall(at), "Unlock"
	if mode == summary.Shared {
		method = "RUnlock"
	}
	if selector == nil {
		return nil
	}
	if found, _, _ := types.LookupFieldOrMethod(w.graph.Source.Info.TypeOf(selector.X), true, nil, method); found == nil {
		return nil
	}
	return []analysis.SuggestedFix{{
		Message:   "Call " + method,
		TextEdits: []analysis.TextEdit{{Pos: selector.Sel.Pos(), End: selector.Sel.End(), NewText: []byte(method)}},
	}}
}

func (w Writer) subject(effect *summary.Effect) string {
	if effect.Kind == summary.Acquire {
		return w.HoldName(held.Hold{Path: effect.Path, At: effect.At})
	}
	return w.Name(effect.Path)
}
