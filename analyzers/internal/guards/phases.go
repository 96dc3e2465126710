package guards

import (
	"regexp"
	"slices"

	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// When a function is called is up to packages that are out of view. Its name is the only sign of it.
var (
	setUpName     = regexp.MustCompile(`^(?i:init|initiali[sz]e|bootstrap|setup|configure|register|start|open)([A-Z_]|$)`)
	lifecycleName = regexp.MustCompile(`^(Init|Initiali[sz]e|Setup|Configure|Open|Connect|Start|Run|Serve|Listen|Close|Stop|Shutdown|Destroy)([A-Z_]|$)|Init$|^Release$`)
	occasionName  = regexp.MustCompile(`^(Parse|Load|Commit|Finish|Reset|On)([A-Z_]|$)`)
)

// isOnlyInConstructors reports whether the package calls the method f only on objects that it is still making.
func (x *Index) isOnlyInConstructors(f *effects.Func) bool {
	calls := x.Callers(f)
	return f.Body.Signature.Recv() != nil && len(calls) > 0 && !slices.ContainsFunc(calls, func(call *effects.Call) bool {
		return call.Timing != summary.Now || !callers.IsConstructor(call.Caller) || !x.isConstructing(call.Caller, call.Callee.Binding.Apply(f.Params[0]))
	})
}

// rarity ranks use by how seldom it meets exposure. It may run over and over, when
// it is called, in a second run of the same function, in one phase only, or in setting up.
func (x *Index) rarity(use Use, exposure Exposure) int {
	switch f := use.Func; {
	case f == exposure.Func:
		return 2
	case x.isRepeated(use):
		return 0
	case x.SetsUp(f, use.At) || x.isOnlyInConstructors(f):
		return 4
	case isSetUp(f) || isPhase(f) || x.isSequenced(f, use.At):
		return 3
	}
	return 1
}

// isSetUp reports whether f runs once before its object is in use.
func isSetUp(f *effects.Func) bool { return setUpName.MatchString(f.Body.Name()) }

// isTearDown reports whether f runs once its object is out of use.
func isTearDown(f *effects.Func) bool {
	return slices.Contains([]string{"Close", "Shutdown", "Destroy"}, f.Body.Name())
}

// isLifecycle reports whether f is an exported function that starts or stops something.
func isLifecycle(f *effects.Func) bool { return lifecycleName.MatchString(f.Body.Name()) }

// isPhase reports whether f is an exported function that its callers run at a
// moment of their choosing: to set up, to tear down, or as a callback.
func isPhase(f *effects.Func) bool { return isLifecycle(f) || occasionName.MatchString(f.Body.Name()) }

// isRepeated reports whether a goroutine of the package makes the write over and over.
func (x *Index) isRepeated(write Use) bool {
	threads := x.Threads(write.Func)
	return threads.Entry != nil && (threads.Many || write.Func.InLoop(write.At, nil) ||
		slices.ContainsFunc(x.Callers(write.Func), func(call *effects.Call) bool { return call.Caller.InLoop(call.At, nil) }))
}
