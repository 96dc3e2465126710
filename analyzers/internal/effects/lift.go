package effects

import (
	"slices"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A summary keeps the effects that are fewest calls away, up to these numbers.
// That makes the cost of a call constant.
const (
	maxEffects  = 48  // of each kind
	maxClasses  = 192 // of locks acquired without knowing which instance
	maxVariants = 2   // of one effect, under different conditions
	maxLocks    = 6   // held or released around an effect
	maxDerefs   = 4   // in the path of an effect
)

type effectKey struct {
	kind        summary.EffectKind
	lock, guard summary.Lock
	method      string
	timing      summary.Timing
}

// A quota is a group of effects that share a limit.
type quota struct {
	kind    summary.EffectKind
	special bool // a guarded mutation, or an acquisition known only by class
}

func (f *Func) hasRoom(q quota) bool {
	if q.kind == summary.Acquire && q.special {
		return f.counts[q] < maxClasses
	}
	return f.counts[q] < maxEffects
}

// wants is a quick test of whether effect could add to the summary of f.
func (f *Func) wants(call *Call, effect *summary.Effect) bool {
	switch {
	case f.InTest && len(f.Callers) == 0 && f.Body.Parent() == nil && strings.HasPrefix(f.Name, "Test"):
		return false
	case effect.Doubt.Calls >= summary.MaxCalls && (effect.Kind != summary.Acquire || !effect.Path.Exact()):
		return false // Only a lock that is known exactly counts at any depth.
	case effect.Kind.Mutates():
		return f.hasRoom(quota{effect.Kind, effect.Guard() != nil || holdsAny(call.States)})
	case effect.Kind == summary.Acquire && effect.Path.Root.Kind == access.Unknown:
		return !settled(f.known[effectKey{kind: effect.Kind, lock: summary.Lock{Path: effect.Path, Mode: effect.Mode}}])
	}
	return true
}

// settled reports whether no further variant of an effect is of use.
func settled(variants []*summary.Effect) bool {
	return len(variants) >= maxVariants || len(variants) == 1 && variants[0].Doubt.Plain() && len(variants[0].When)+len(variants[0].Without)+len(variants[0].SteeredBy) == 0
}

// lift adds event to its function's summary, and reports whether it was new.
func (g *Graph) lift(event Event) bool {
	f := event.Func
	key, ok := g.keyOf(event)
	if !ok || settled(f.known[key]) {
		return false
	}
	q := quota{key.kind, key.guard.Path != nil || key.kind == summary.Acquire && !key.lock.Path.Exact()}
	if len(f.known[key]) == 0 && !f.hasRoom(q) {
		return false
	}
	doubt, released := g.doubt(f, event.At, event.Via), event.released()
	doubt.Modal = doubt.Modal || key.kind == summary.Write && event.Call != nil && g.Targets.HasAlternatives(event.At)
	needsPlain := key.kind.Waits() || key.kind == summary.Acquire && !key.lock.Path.Exact()
	if needsPlain && !doubt.Plain() || len(released) > maxLocks {
		return false
	}
	effect := &summary.Effect{
		Kind: key.kind, Path: key.lock.Path, Mode: key.lock.Mode, Method: key.method, Timing: key.timing,
		Without: released, Doubt: doubt, When: event.Conditions(), SteeredBy: g.steeredBy(event), At: event.At, Via: event.Via,
	}
	if slices.ContainsFunc(f.known[key], func(known *summary.Effect) bool { return covers(known, effect) }) {
		return false
	}
	if event.Call != nil {
		effect.Callee = event.Call.Callee.Func
	}
	if key.guard.Path != nil {
		effect.Holding, effect.LockedAt = []summary.Lock{key.guard}, event.States[0].Holds[0].At
	} else if key.kind == summary.Invoke || key.kind == summary.Format {
		effect.Holding = g.holding(event)
	}
	if f.known == nil {
		f.known, f.counts = map[effectKey][]*summary.Effect{}, map[quota]int{}
	}
	if len(f.known[key]) == 0 {
		f.counts[q]++
	}
	f.known[key] = append(f.known[key], effect)
	f.Effects = append(f.Effects, effect)
	return true
}

// keyOf restates event for the callers of its function, if it means anything to them.
func (g *Graph) keyOf(event Event) (key effectKey, ok bool) {
	f := event.Func
	path := event.Path.Outside(f.Body)
	tooDeep := path.Derefs > maxDerefs || path.Derefs > 1 && path.Repeats()
	key = effectKey{kind: event.Kind, method: event.Method}
	switch {
	case event.Kind == summary.Invoke || event.Kind == summary.Format:
		ok = path.IsRoot() && path.Root.Kind == access.Param
		if key.timing = event.Timing; key.timing == summary.Later && f.InLoop(event.At, nil) {
			key.timing = summary.Parallel
		}
	case event.Kind.Mutates():
		if key.guard, ok = liftedGuard(event); event.Timing == summary.Later && !f.IsJoined(event.At, nil) {
			key.timing = summary.Later
		}
		ok = ok && !tooDeep && f.CanReturn(event.At) && (path.Root.Kind == access.Param || path.Root.Kind == access.Global || path.Root.Kind == access.Local)
	default:
		if tooDeep || !path.Exact() || !f.hasRoom(quota{kind: event.Kind}) && f.known[effectKey{kind: event.Kind, lock: summary.Lock{Path: path, Mode: event.Mode}}] == nil {
			path = path.Anonymous()
		}
		ok = path != g.Paths.Unknown() && path.Root.Kind != access.Const && !g.isPrivateLock(event)
	}
	key.lock = summary.Lock{Path: path, Mode: event.Mode}
	return key, ok
}

// isPrivateLock reports whether the event takes the lock of an object that its
// function has just made, which no one else can be waiting for or holding.
func (g *Graph) isPrivateLock(event Event) bool {
	return event.Kind == summary.Acquire && event.Path.Root.Func == event.Func.Body && g.Paths.IsFresh(event.Path)
}

// liftedGuard decides whether callers need to hear of a mutation. They do if
// it has no lock, so that theirs is its guard; and if its one lock is another
// object's than the memory, so that they may pair the two wrongly.
func liftedGuard(event Event) (guard summary.Lock, matters bool) {
	if !holdsAny(event.States) {
		return guard, len(event.without) == 0
	}
	hold, ok := event.Guard()
	if !ok || hold.Mode != summary.Exclusive || hold.Path.Outside(event.Func.Body) != hold.Path || hold.Path.Root.Kind == access.Global {
		return guard, false
	}
	return hold.Lock, event.Path.Object() != hold.Path.Object()
}

// released returns the classes of the locks of the function's caller that may be free during the event.
func (e Event) released() (locks []*access.Path) {
	add := func(lock *access.Path) {
		if lock = lockName(lock, e.Func); !slices.Contains(locks, lock) {
			locks = append(locks, lock)
		}
	}
	for _, lock := range e.without {
		add(lock)
	}
	for _, state := range e.States {
		for _, hold := range state.Holds {
			if hold.Status != held.Held {
				add(hold.Path)
			}
		}
	}
	return locks
}

// lockName returns the class of lock, unless it is a bare parameter of f, which has none.
func lockName(lock *access.Path, f *Func) *access.Path {
	if lock.IsRoot() && lock.Root.Kind == access.Param && lock.Root.Func == f.Body {
		return lock
	}
	return lock.Anonymous()
}

// holding returns the locks that the function may hold during the event. One
// that is not certain is given by its class alone, and such a global not even by that.
func (g *Graph) holding(e Event) (locks []summary.Lock) {
	certain := e.Holding()
	for _, state := range e.States {
		for _, hold := range state.Holds {
			lock := summary.Lock{Path: hold.Path.Outside(e.Func.Body), Mode: hold.Mode}
			if hold.Status != held.Held || len(e.States) > 1 {
				lock.Path = lock.Path.Anonymous()
			}
			if lock.Path.Exact() && !slices.ContainsFunc(certain, func(h held.Hold) bool { return h.Lock == hold.Lock }) {
				lock.Path = g.Paths.Unknown()
			}
			if hold.Status != held.Dropped && !slices.Contains(locks, lock) {
				locks = append(locks, lock)
			}
		}
	}
	return locks[:min(len(locks), maxLocks)]
}

// covers reports whether known happens whenever next does.
func covers(known, next *summary.Effect) bool {
	return (known.Doubt.Plain() || !next.Doubt.Plain()) && subset(known.When, next.When) && subset(known.Without, next.Without) && subset(known.SteeredBy, next.SteeredBy)
}

func subset[T comparable](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(element T) bool { return !slices.Contains(whole, element) })
}
