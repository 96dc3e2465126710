package lockkey

import (
	"go/types"
	"slices"
	"time"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/naming"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// A name is that of the function around a site.
type name struct {
	function, receiver naming.Words
	receiverType       string
}

func nameOf(site *summary.Site) name {
	return name{site.In.Name, site.In.Receiver, code.Receiver(site.In.Declared())}
}

func (n name) saysLock() bool { return n.function.Any(naming.Lock) || n.receiver.Any(naming.Lock) }

func (n name) releases() bool {
	return n.function.Any(naming.Release) || n.saysLock() && n.function.Any(naming.Remove)
}

func (n name) renews() bool { return n.function.Any(naming.Renew) }

func (n name) acquires() bool {
	return !n.releases() && !n.renews() && (n.saysLock() || n.function.Any(naming.Take))
}

// NamedAcquire reports whether the function around site is named as taking a lock.
func NamedAcquire(site *summary.Site) bool {
	return site.In.SSA.Parent() == nil && nameOf(site).acquires()
}

// meantToAcquire reports whether taking the key is the point of the call at site,
// and no side effect of something else, such as a cache's placeholder.
func meantToAcquire(site *summary.Site) bool {
	site = site.Written()
	if site.Direct() {
		return true
	}
	callee := name{function: naming.Split(site.Callee.Name()), receiver: naming.Split(code.Receiver(site.Callee))}
	results := site.Callee.Signature().Results()
	return callee.acquires() || callee.function.Only(naming.Command) && !slices.Contains(callee.function, "get") ||
		site.First(summary.Op.Takes) || results.Len() > 0 && code.IsBasic(results.At(0).Type(), types.IsBoolean)
}

// namedAttempt is true for Lock and TryLockRoom, but not for LockAccount, which may be a penalty.
func namedAttempt(site *summary.Site) bool {
	n := nameOf(site)
	return NamedAcquire(site) && (n.function.Any(naming.Try) || n.function.Any(naming.Lock) && len(n.subject()) == 0)
}

var filler = naming.Vocabulary{"get", "set", "add", "do", "with", "by", "ctx", "context", "timeout", "ttl", "wait", "retry", "once", "if", "redis"}

// subject returns the words that say what is locked: "room" in TryLockRoom.
func (n name) subject() naming.Words {
	return n.function.Without(naming.Lock, naming.Try, naming.Release, naming.Remove, naming.Renew, filler)
}

// matches reports whether two functions are named as parts of one lock.
func (n name) matches(other name) bool {
	a, b := n.subject(), other.subject()
	return n.receiverType == other.receiverType && (a.Only(naming.Vocabulary(b)) || b.Only(naming.Vocabulary(a)))
}

// wordsOf returns the words of the site's key, and of the functions that are only about that command.
func wordsOf(site *summary.Site) naming.Words {
	words := naming.Split(site.Key.Names()...)
	for inner := range site.Chain() {
		if inner.Callee != nil && !inner.Direct() {
			words = append(words, naming.Split(inner.Callee.Name(), code.Receiver(inner.Callee))...)
		}
	}
	n := nameOf(site)
	return slices.Concat(words, n.function, n.receiver)
}

func saysLock(site *summary.Site) bool { return wordsOf(site).Any(naming.Lock) }

// SpeaksOfHolding reports whether some name on the way to site is about a lock or a leader.
func SpeaksOfHolding(site *summary.Site) bool {
	return saysLock(site) || leads(site) || wordsOf(site).Any(naming.Take)
}

// saysMarker reports whether the names speak of an event or a penalty, not of a holder.
func saysMarker(site *summary.Site) bool {
	words := wordsOf(site)
	ttl, _ := site.TTL.Constant()
	locksOut := words.Any(naming.Penalty) || words.Any(naming.Person) && ttl >= shortestLockout && len(site.Siblings(summary.Is(command.Delete))) == 0
	inMarkers := naming.Split(site.In.Package().Source.Types.Name()).Any(naming.Marker) && !words.Any(naming.Lock)
	return inMarkers || words.Any(naming.Marker) || words.Any(naming.Lock) && locksOut
}

// shortestLockout is longer than a request would keep a user's data locked.
const shortestLockout = 10 * time.Minute

// Home returns the innermost site, in this package, that is about this key in
// particular and not a general wrapper of the command. Findings belong there.
func Home(site *summary.Site) *summary.Site {
	for site.Inner != nil && (site.Callee == nil || dedicated(site.Inner, site)) {
		site = site.Inner
	}
	return site
}

func dedicated(inner, outer *summary.Site) bool {
	if inner.Verb == command.Pending {
		return false
	}
	n := nameOf(inner)
	if !inner.Key.Open() && inner.Template.Distinct() || n.saysLock() || n.releases() || n.acquires() {
		return true
	}
	if n.function.Only(naming.Command) && inner.Key.Kind != term.Field {
		return false
	}
	return !inner.Key.Open() || inner.Key.Kind == term.Field || inner.Template.Distinct() && inner.Template == outer.Template
}

// general reports whether the function around site only wraps the command.
func general(site *summary.Site) bool { return !dedicated(site, site) }
