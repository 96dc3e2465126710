package sharing

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A construction is a new instance, seen through one section of its type's methods.
type construction struct {
	at     ssa.Instruction
	object *access.Path
	// lock and target are the section's, in this instance.
	lock, target *access.Path
	section      Section
}

// constructions returns the instances that f makes with a mutex of their own
// and something from elsewhere to change under it.
func (x *Index) constructions(f *effects.Func) (found []construction) {
	for instr := range code.Instructions(f.Body) {
		switch instr.(type) {
		case *ssa.Alloc, *ssa.Call:
		default:
			continue
		}
		value := instr.(ssa.Value)
		if _, isStruct := code.Deref(value.Type()).Underlying().(*types.Struct); !isStruct {
			continue
		}
		object := x.Paths.Of(value)
		if object.Root.Value != value || !x.Paths.IsFresh(object) {
			continue
		}
		for _, s := range x.byReceiver[access.TypeName(value.Type())] {
			asInstance := access.Binding{{From: s.Func.Params[0], To: object}}
			lock, target := asInstance.Apply(s.Lock.Path), asInstance.Apply(s.Path)
			isNew := lock.Root.Func == f.Body && x.Paths.IsFresh(lock)
			if isNew && target.Root != object.Root && target.Exact() && !x.Paths.Reassigns(f.Body, target) {
				found = append(found, construction{instr, object, lock, target, s})
			}
		}
	}
	return found
}

// checkFleets finds instances that are given the same thing and then put in a
// slice, a struct or a channel, where they cannot be followed. It needs the
// package to start goroutines on several instances of that type, or the type to serve requests.
func (x *Index) checkFleets(f *effects.Func, made []construction) {
	first := map[*access.Path]construction{}
	for _, c := range made {
		if f.InTest || x.reachOf(c.object.Root.Value) != escaped || !x.needsLock(effects.Event{Func: f, At: c.at, Kind: c.section.Kind, Path: c.target}, c.section.Lock) {
			continue
		}
		sites := []ssa.Instruction{c.at}
		if earlier, ok := first[c.target]; ok && earlier.lock != c.lock && code.Dominates(earlier.at, c.at) {
			sites = []ssa.Instruction{earlier.at, c.at}
		} else if !slices.ContainsFunc(f.Loops(c.at, c.target), func(header *ssa.BasicBlock) bool { return f.Varies(c.lock, header) && !f.IsJoined(c.at, header) }) {
			first[c.target] = c
			continue
		}
		if at := x.launch(c.section.Lock.Path.Class(), f); at != nil {
			x.report(Mismatch{c.section, PerInstance, sites, callers.Overlap{At: at}})
		} else if handler := x.ownHandler(c.section.Func); handler != nil {
			x.report(Mismatch{c.section, PerInstance, sites, callers.Overlap{Handler: handler}})
		}
	}
}

// ownHandler returns the handler that runs method on its own receiver with no lock held, or nil.
func (x *Index) ownHandler(method *effects.Func) *effects.Func {
	if overlap, ok := x.Overlapping(method, method.Params[0], false); ok && overlap.Handler != nil {
		if receiver := overlap.Handler.Body.Signature.Recv(); receiver != nil && types.Identical(receiver.Type(), method.Body.Params[0].Type()) {
			return overlap.Handler
		}
	}
	return nil
}

// launch returns what starts sections under several mutexes of one class at
// once, on instances that maker may have made, or nil.
func (x *Index) launch(class *access.Path, maker *effects.Func) ssa.Instruction {
	launches, known := x.launches[class]
	for i := 0; !known && i < len(x.Funcs); i++ {
		if f := x.Funcs[i]; !f.InTest && len(x.HeldOnEntry(f)) == 0 {
			if at, lock := x.launchIn(f, class); at != nil {
				launches = append(launches, launch{at, lock})
			}
		}
	}
	x.launches[class] = launches
	for _, l := range launches {
		_, isResult := l.lock.Root.Value.(*ssa.Call)
		fromElsewhere := l.lock.Root.Kind != access.Local || isResult || isReceived(l.lock)
		if fromElsewhere || code.Outermost(l.lock.Root.Func) == code.Outermost(maker.Body) {
			return l.at
		}
	}
	return nil
}

// A launch starts goroutines on several instances, one of whose locks is lock.
type launch struct {
	at   ssa.Instruction
	lock *access.Path
}

func (x *Index) launchIn(f *effects.Func, class *access.Path) (ssa.Instruction, *access.Path) {
	var earlier *Section
	for _, call := range f.Calls {
		for event := range x.EventsOf(call, func(e *summary.Effect) bool { return e.Guard() != nil && e.Guard().Class() == class }) {
			lock, ok := event.Guard()
			if !ok || x.Paths.IsFresh(lock.Path) {
				continue
			}
			varies := func(header *ssa.BasicBlock) bool { return f.Varies(lock.Path, header) }
			loops := f.Loops(event.At, nil)
			switch {
			case event.Timing == summary.Now:
				if start := x.poolOf(f); start != nil && slices.ContainsFunc(loops, varies) && isReceived(lock.Path) {
					return start, lock.Path
				}
			case slices.ContainsFunc(loops, func(header *ssa.BasicBlock) bool { return varies(header) && !f.IsJoined(event.At, header) }):
				return event.At, lock.Path
			case earlier != nil && earlier.Lock.Path != lock.Path && !f.JoinsBetween(earlier.At, event.At) && code.Dominates(earlier.At, event.At):
				return earlier.At, lock.Path
			default:
				earlier = &Section{event, lock}
			}
		}
	}
	return nil, nil
}

// poolOf returns the statement that starts f as one of a pool of workers, or nil.
func (x *Index) poolOf(f *effects.Func) ssa.Instruction {
	for _, call := range x.Callers(f) {
		if call.Timing != summary.Now && call.Caller.InLoop(call.At, nil) {
			return call.At
		}
	}
	return nil
}

func isReceived(path *access.Path) bool {
	switch path.Root.Value.(type) {
	case *ssa.UnOp, *ssa.Select:
		return true
	}
	return false
}
