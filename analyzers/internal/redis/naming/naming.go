// Package naming reads what identifiers and key literals say about locking.
// Names only ever support what the code does; alone they prove nothing.
package naming

import (
	"regexp"
	"slices"
	"strings"
)

// Words are the lower-case words of one or more names.
type Words []string

var word = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

// Split returns the words of names, so that "block" is never taken for "lock".
func Split(names ...string) Words {
	var words Words
	for _, name := range names {
		spans := word.FindAllStringIndex(name, -1)
		for i, span := range spans {
			// In "DLock" the last capital starts the next word.
			if i+1 < len(spans) && spans[i+1][0] == span[1] && isUpper(name[span[1]-1]) && !isUpper(name[span[1]]) {
				spans[i+1][0]--
				span[1]--
			}
			words = append(words, strings.ToLower(name[span[0]:span[1]]))
		}
	}
	if i := slices.Index(words, "un"); i >= 0 && i+1 < len(words) && words[i+1] == "lock" {
		words = slices.Replace(words, i, i+2, "unlock")
	}
	return words
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// A Vocabulary is a set of words with one meaning.
type Vocabulary []string

// The vocabularies.
var (
	// Lock names mutual exclusion. "Locked" does not: it says that a mutex is held.
	Lock = Vocabulary(strings.Fields(`lock locks locker locking unlock mutex trylock
		dlock rlock redlock redislock distlock spinlock`))
	// Leadership names a lock that its holder keeps renewing.
	Leadership = Vocabulary(strings.Fields(`leader leadership master lease elect election campaign`))
	// Marker names a key that records an event or a penalty.
	Marker = Vocabulary(strings.Fields(`idempotency idempotent idempotence idem dedup dedupe deduplicate
		deduplication duplicate nonce cooldown throttle debounce lockout ban penalty`))
	// Penalty names, beside Lock, an account that is locked out.
	Penalty = Vocabulary(strings.Fields(`login signin password pwd attempt attempts fail failed failure failures`))
	// Person names whom a lockout is for.
	Person = Vocabulary(strings.Fields(`user account`))
	// Take names an acquire even with no word of locks.
	Take = Vocabulary(strings.Fields(`acquire obtain trylock`))
	// Try names an acquire that can be refused.
	Try = Vocabulary(strings.Fields(`try trylock acquire obtain`))
	// Release names a release even with no word of locks.
	Release = Vocabulary(strings.Fields(`unlock release`))
	// Remove names, beside Lock, a release.
	Remove = Vocabulary(strings.Fields(`del delete remove rm dispose clear drop free close unset resign`))
	// Renew names the prolonging of a lease.
	Renew = Vocabulary(strings.Fields(`renew renewal extend refresh prolong keep keepalive heartbeat watchdog touch`))
	// Force names a release that ignores the owner on purpose.
	Force = Vocabulary(strings.Fields(`force forced forcibly admin break all stale expired orphan orphaned reset
		clean cleanup purge manual manually unsafe`))
	// Command names a function that only passes a Redis command on.
	Command = Vocabulary(strings.Fields(`set setnx setex setnxex nx ex px if not no exist exists absent add put get getset
		del delete remove unlink expire pexpire expireat expiry expiration ttl pttl has at for with and
		key keys value val string str int bytes json obj object raw cache redis rds r p h c ctx context
		timeout time duration do eval run script lua exec command cmd compare equal equals eq`))
)

// Any reports whether one of the words belongs to v.
func (w Words) Any(v Vocabulary) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(v, word) })
}

// Only reports whether all the words belong to v.
func (w Words) Only(v Vocabulary) bool { return len(w.Without(v)) == 0 }

// Without returns the words that belong to none of the vocabularies.
func (w Words) Without(vocabularies ...Vocabulary) Words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool {
		return slices.ContainsFunc(vocabularies, Words{word}.Any)
	})
}
