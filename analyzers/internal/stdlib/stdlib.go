// Package stdlib answers "what does the standard library do?" from a table, so
// that its bodies are never analysed as a dependency.
package stdlib

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"go/types"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/cond"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// Summary returns what fn does, or nil if the table does not know it.
func Summary(fn *types.Func, paths *access.Table) *summary.Func {
	owner := ""
	if receiver := fn.Signature().Recv(); receiver != nil {
		owner = access.TypeName(receiver.Type())
	} else if fn.Pkg() != nil {
		owner = fn.Pkg().Path()
	}
	known, ok := behaviours[owner+"."+fn.Name()]
	if !ok {
		known = behaviours[owner+".*"]
	}
	return build(fn, known, paths)
}

// AsLocker returns the summary of an interface method that has the name and
// signature of one of a mutex's, or nil.
func AsLocker(method *types.Func, paths *access.Table) *summary.Func {
	if !isPlain(method) {
		return nil
	}
	switch method.Name() {
	case "Lock", "Unlock", "RLock", "RUnlock":
		return build(method, behaviours["sync.RWMutex."+method.Name()], paths)
	}
	return nil
}

// IsFurtherLockMethod reports whether call is to a method such as TryLock or FlushAndUnlock, of an interface that extends a Locker.
func IsFurtherLockMethod(call *ssa.CallCommon) bool {
	if !call.IsInvoke() || !strings.Contains(call.Method.Name(), "Lock") && !strings.Contains(call.Method.Name(), "Unlock") {
		return false
	}
	unlock, _, _ := types.LookupFieldOrMethod(call.Value.Type(), false, nil, "Unlock")
	method, ok := unlock.(*types.Func)
	return ok && isPlain(method)
}

func isPlain(method *types.Func) bool {
	return method.Signature().Params().Len() == 0 && method.Signature().Results().Len() == 0
}

// IsSynchronisedWriter reports whether the writer at path needs no lock around it.
func IsSynchronisedWriter(path *access.Path) bool {
	return synchronisedWriters[access.TypeName(path.Type())] || synchronisedWriters[path.Root.Name]
}

// IsHandler reports whether a server calls functions of that signature for
// many requests at once.
func IsHandler(signature *types.Signature) bool {
	const maxParams = 2
	params := signature.Params()
	return 0 < params.Len() && params.Len() <= maxParams && requestTypes[access.TypeName(params.At(0).Type())] &&
		(params.Len() == 1 || access.TypeName(params.At(1).Type()) == "net/http.Request")
}

// Examines reports whether fn reads all of its last argument.
func Examines(fn types.Object) bool {
	return fn != nil && fn.Pkg() != nil && examiners[fn.Pkg().Path()+"."+fn.Name()]
}

// FailsTest reports whether call marks a test as failed and carries on.
func FailsTest(call *ssa.CallCommon) bool {
	method := call.Method
	if callee := call.StaticCallee(); callee != nil {
		method = code.Object(callee)
	}
	return method != nil && code.Path(method) == "testing" && (method.Name() == "Fail" || strings.HasPrefix(method.Name(), "Error"))
}

// IsOnce reports whether instr calls sync.Once.Do.
func IsOnce(instr ssa.Instruction) bool { return isCall(instr, "sync.Once", "Do") }

// IsAtomicLoad reports whether instr reads an atomic variable.
func IsAtomicLoad(instr ssa.Instruction) bool { return callsFamily(instr, "sync/atomic", "Load") }

// IsAtomic reports whether instr is any atomic operation.
func IsAtomic(instr ssa.Instruction) bool { return callsFamily(instr, "sync/atomic", "") }

// StartsServing reports whether instr lets a server begin to call its handlers.
func StartsServing(instr ssa.Instruction) bool {
	return callsFamily(instr, "net/http", "ListenAndServe") ||
		callsFamily(instr, "net/http", "Serve") && access.TypeName(instr.(*ssa.Call).Call.Signature().Params().At(0).Type()) == "net.Listener"
}

// IsRand reports whether t is a random generator, which is as safe for concurrent use as its source.
func IsRand(t types.Type) bool {
	name := access.TypeName(t)
	return name == "math/rand.Rand" || name == "math/rand/v2.Rand"
}

// WrapsCustomSource reports whether generator is made from a source that is not the standard library's.
func WrapsCustomSource(generator ssa.Value) bool {
	call, ok := generator.(*ssa.Call)
	return ok && code.CallsAny(call, "New") && len(call.Call.Args) == 1 && !strings.HasPrefix(access.TypeName(code.Origin(call.Call.Args[0]).Type()), "math/rand")
}

// callsFamily reports whether instr calls a function or method of pkg whose name begins with prefix.
func callsFamily(instr ssa.Instruction, pkg, prefix string) bool {
	call, ok := instr.(*ssa.Call)
	if !ok || call.Call.StaticCallee() == nil || call.Call.StaticCallee().Object() == nil {
		return false
	}
	callee := call.Call.StaticCallee().Object()
	return callee.Pkg() != nil && callee.Pkg().Path() == pkg && strings.HasPrefix(callee.Name(), prefix)
}

// IsSerialGroup reports whether instr starts work on an errgroup that is limited to one goroutine.
func IsSerialGroup(instr ssa.Instruction) bool {
	if !isCall(instr, errgroup, "Go") {
		return false
	}
	uses := instr.(ssa.CallInstruction).Common().Args[0].Referrers()
	return uses != nil && slices.ContainsFunc(*uses, func(use ssa.Instruction) bool {
		if !isCall(use, errgroup, "SetLimit") {
			return false
		}
		limit, ok := use.(ssa.CallInstruction).Common().Args[1].(*ssa.Const)
		return ok && limit.Int64() == 1
	})
}

func isCall(instr ssa.Instruction, receiver, method string) bool {
	call, ok := instr.(ssa.CallInstruction)
	if !ok {
		return false
	}
	callee := call.Common().StaticCallee()
	return callee != nil && callee.Name() == method && callee.Signature.Recv() != nil && access.TypeName(callee.Signature.Recv().Type()) == receiver
}

// IsPumped reports whether a writer stored in field is written by another goroutine.
func IsPumped(field *access.Field) bool { return pumpedFields[field.Owner+"."+field.Name] }

type model struct {
	*summary.Func
	paths *access.Table
}

func build(fn *types.Func, known []behaviour, paths *access.Table) *summary.Func {
	if len(known) == 0 {
		return nil
	}
	m := model{summary.Imported(fn, paths), paths}
	m.Modelled = true
	for _, add := range known {
		add(&m)
	}
	return m.Func
}

func (m *model) add(effect summary.Effect) { m.Effects = append(m.Effects, &effect) }

func change(kind summary.ChangeKind, mutex *access.Path, mode summary.Mode) summary.Change {
	return summary.Change{Kind: kind, Path: mutex, Mode: mode}
}

func takes(mode summary.Mode) behaviour {
	return func(m *model) {
		m.Outcomes[0].Changes = []summary.Change{change(summary.Take, m.Params[0], mode)}
		m.add(summary.Effect{Kind: summary.Acquire, Path: m.Params[0], Mode: mode})
	}
}

func tries(mode summary.Mode) behaviour {
	return func(m *model) {
		succeeded := cond.Fact{X: m.Results[0].Root, Y: m.paths.True(), True: true}
		m.Outcomes = []summary.Outcome{
			{Changes: []summary.Change{change(summary.Take, m.Params[0], mode)}, Then: []cond.Fact{succeeded}},
			{Then: []cond.Fact{succeeded.Not()}},
		}
	}
}

func releases(mode summary.Mode) behaviour {
	return func(m *model) {
		m.Outcomes[0].Changes = []summary.Change{change(summary.Release, m.Params[0], mode)}
	}
}

func returnsReader(m *model) {
	m.Results[0].Alias = m.Params[0].Extend(access.Step{Kind: access.Reader})
}

func makesCond(m *model) {
	result := &m.Results[0]
	result.Fresh = true
	result.Contents = []access.Content{{Variable: result.Root.Select(m.paths.CondLocker()), Value: m.Params[0]}}
}

func waitsOnCond(m *model) {
	locker := m.Params[0].Select(m.paths.CondLocker()).Deref()
	m.Outcomes[0].Changes = []summary.Change{
		change(summary.Release, locker, summary.Exclusive),
		change(summary.Take, locker, summary.Exclusive),
	}
}

func exits(m *model) { m.Outcomes = nil }

func returnsNonNil(m *model) {
	m.Outcomes[0].Then = []cond.Fact{{X: m.Results[0].Root, Y: m.paths.Nil()}}
}

func does(kind summary.EffectKind, param int) behaviour {
	return func(m *model) { m.add(summary.Effect{Kind: kind, Path: m.Params[param]}) }
}

func writesEntries(m *model) { m.add(summary.Effect{Kind: summary.Write, Path: m.Params[0].Entries()}) }

func calls(param int, timing summary.Timing) behaviour {
	return func(m *model) { m.add(summary.Effect{Kind: summary.Invoke, Path: m.Params[param], Timing: timing}) }
}

func formats(m *model) { does(summary.Format, len(m.Params)-1)(m) }

func prints(m *model) {
	m.add(summary.Effect{Kind: summary.Stream, Path: m.paths.Named(access.Global, "os.Stdout").Deref()})
}

func persists(store string) behaviour {
	return func(m *model) {
		m.add(summary.Effect{Kind: summary.Persist, Path: m.paths.Named(access.Global, store)})
	}
}

// callsOnce gives the function the protection of a lock that has no name.
func callsOnce(m *model) {
	m.add(summary.Effect{Kind: summary.Invoke, Path: m.Params[1], Holding: []summary.Lock{{Path: m.paths.Unknown()}}})
}

func callsMethods(param int, names ...string) behaviour {
	return func(m *model) {
		for _, name := range names {
			m.add(summary.Effect{Kind: summary.Invoke, Path: m.Params[param], Method: name})
		}
	}
}

// StaysInMemory reports whether call is one whose errors never come from I/O.
func StaysInMemory(call *ssa.CallCommon) bool {
	callee, _ := code.Callee(call)
	if callee == nil || callee.Pkg() == nil {
		return false
	}
	isCodec := strings.HasPrefix(callee.Pkg().Path(), "encoding/") && strings.Contains(strings.ToLower(callee.Name()), "marshal")
	return isCodec || slices.Contains([]string{"bytes", "strconv", "strings"}, callee.Pkg().Path())
}

// returnsPrivate is for a result that no one else has, which is as good as new.
func returnsPrivate(m *model) { m.Results[0].Fresh = true }
