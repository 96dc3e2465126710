// Package waits answers "who can end this wait, and which locks do they need
// first?" for channels and WaitGroups whose every use is in view.
package waits

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Signal is an operation that ends a wait.
type Signal struct {
	Func *effects.Func
	// At is nil for the return of a function that WaitGroup.Go runs.
	At     ssa.Instruction
	States []held.State
	Path   *access.Path
}

type signalKey struct {
	ends  summary.EffectKind
	class *access.Path
}

type addKey struct {
	in    *effects.Func
	class *access.Path
}

// An Index has the package's signals by the class of their channel or WaitGroup.
type Index struct {
	*callers.Context
	signals map[signalKey][]Signal
	// adds has the calls of WaitGroup.Add.
	adds map[addKey][]ssa.Instruction
	// lost has the channels that reach code which is not followed.
	lost map[*access.Path]bool
}

// NewIndex collects the signals of the package.
func NewIndex(context *callers.Context) *Index {
	x := &Index{context, map[signalKey][]Signal{}, map[addKey][]ssa.Instruction{}, map[*access.Path]bool{}}
	for f := range context.All() {
		for _, step := range f.Steps {
			x.collect(Signal{Func: f, At: step.Instr, States: step.States})
		}
		x.findLost(f)
	}
	return x
}

func (x *Index) collect(s Signal) {
	switch instr := s.At.(type) {
	case *ssa.Send:
		x.add(summary.Receive, x.Paths.Of(instr.Chan), s)
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			x.add(summary.Send, x.Paths.Of(instr.X), s)
		}
	case *ssa.Select:
		for _, arm := range instr.States {
			if arm.Dir == types.SendOnly {
				x.add(summary.Receive, x.Paths.Of(arm.Chan), s)
			} else {
				x.add(summary.Send, x.Paths.Of(arm.Chan), s)
			}
		}
	case ssa.CallInstruction:
		x.collectCall(instr.Common(), s)
	}
}

func (x *Index) collectCall(call *ssa.CallCommon, s Signal) {
	if code.Builtin(call) == "close" {
		x.add(summary.Receive, x.Paths.Of(call.Args[0]), s)
	}
	callee := call.StaticCallee()
	if callee == nil || callee.Signature.Recv() == nil || len(call.Args) == 0 {
		return
	}
	if name := access.TypeName(call.Args[0].Type()); name != "sync.WaitGroup" && name != "golang.org/x/sync/errgroup.Group" {
		return
	}
	group := x.Paths.Of(call.Args[0])
	switch key := (addKey{s.Func, group.Class()}); callee.Name() {
	case "Done":
		x.add(summary.Join, group, s)
	case "Add":
		x.adds[key] = append(x.adds[key], s.At)
	}
	for _, started := range s.Func.Calls {
		if worker := x.Func(started.Callee.Func.Body); started.At == s.At && worker != nil {
			key := signalKey{summary.Join, group.Class()}
			x.signals[key] = append(x.signals[key], Signal{Func: worker, Path: group})
		}
	}
}

func (x *Index) add(ends summary.EffectKind, path *access.Path, s Signal) {
	s.Path = path
	for _, class := range x.classes(path, 0) {
		x.signals[signalKey{ends, class}] = append(x.signals[signalKey{ends, class}], s)
	}
}

// classes returns the variables that path may be, following a parameter to its arguments.
func (x *Index) classes(path *access.Path, depth int) (classes []*access.Path) {
	const maxDepth = 3
	if !path.IsRoot() || path.Root.Kind != access.Param || depth == maxDepth {
		return []*access.Path{path.Class()}
	}
	for _, call := range x.Func(path.Root.Func).Callers {
		for _, class := range x.classes(call.Callee.Binding.Apply(path), depth+1) {
			if !slices.Contains(classes, class) {
				classes = append(classes, class)
			}
		}
	}
	return classes
}

// findLost marks the channels that f copies anywhere, or takes from anywhere but make.
func (x *Index) findLost(f *effects.Func) {
	var operands []*ssa.Value
	for instr := range code.Instructions(f.Body) {
		if store, ok := instr.(*ssa.Store); ok && code.IsChan(store.Val.Type()) {
			if value := x.Paths.Of(store.Val); value != x.Paths.Nil() && !x.Paths.IsFresh(value) {
				x.lost[x.Paths.Of(store.Addr).Class().Deref()] = true
			}
		}
		operands = instr.Operands(operands[:0])
		for _, operand := range operands {
			if *operand != nil && code.IsChan((*operand).Type()) && !x.keepsInView(f, instr, *operand) {
				for _, class := range x.classes(x.Paths.Of(*operand), 0) {
					x.lost[class] = true
				}
			}
		}
	}
}

func (x *Index) keepsInView(f *effects.Func, instr ssa.Instruction, channel ssa.Value) bool {
	switch instr := instr.(type) {
	case *ssa.UnOp, *ssa.BinOp, *ssa.ChangeType:
		return true
	case *ssa.Send:
		return instr.X != channel
	case *ssa.Select:
		return !slices.ContainsFunc(instr.States, func(arm *ssa.SelectState) bool { return arm.Send == channel })
	case *ssa.Store:
		cell, ok := instr.Addr.(*ssa.Alloc)
		if ok && x.Paths.OnlyValue(cell) != nil {
			return true
		}
		// A new channel that goes to one field and is used no other way is that field.
		if made, isNew := channel.(*ssa.MakeChan); isNew && len(*made.Referrers()) > 1 {
			x.lost[x.Paths.Of(instr.Addr).Class().Deref()] = true
		}
	case *ssa.Return:
		x.Targets.DescribeResults(f.Func)
		return len(f.Results) == 1 && f.Results[0].Alias != nil && !x.isPublic(f)
	case ssa.CallInstruction:
		targets := x.Targets.Targets(instr.Common())
		return code.Builtin(instr.Common()) != "" || len(targets) == 1 && targets[0].Func.Body != nil
	}
	return false
}

func (x *Index) isPublic(f *effects.Func) bool {
	receiver := f.Body.Signature.Recv()
	return x.IsExported(f) && (receiver == nil || token.IsExported(access.ShortName(access.TypeName(receiver.Type()))) || len(x.Callers(f)) == 0)
}

// Signals returns all that can end a wait, or nothing if some of it is out of view.
func (x *Index) Signals(wait effects.Event) (signals []Signal) {
	class := wait.Path.Class()
	variable := class.Variable()
	switch {
	case x.lost[class] || wait.Kind != summary.Join && variable.Step.Field != nil && token.IsExported(variable.Step.Field.Name):
		return nil
	case class.Root.Kind == access.Local && !x.Paths.IsFresh(class), class.Root.Kind == access.Param:
		return nil
	}
	for _, signal := range x.signals[signalKey{wait.Kind, class}] {
		if wait.Func.InTest || !signal.Func.InTest {
			signals = append(signals, signal)
		}
	}
	return signals
}
