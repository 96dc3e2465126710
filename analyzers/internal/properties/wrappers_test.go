package properties

import (
	"maps"
	"regexp"
	"slices"
)

// wrappers are packages with the two usual kinds of a project's own mutex types.
var wrappers = map[string]string{
	"embedding": `package embedding
import "sync"
type Mutex struct{ sync.Mutex }
type RWMutex struct{ sync.RWMutex }
`,
	"forwarding": `package forwarding
import "sync"
type Mutex struct{ m sync.Mutex }
func (l *Mutex) Lock() { l.m.Lock() }
func (l *Mutex) Unlock() { l.m.Unlock() }
func (l *Mutex) TryLock() bool { return l.m.TryLock() }
type RWMutex struct{ m sync.RWMutex }
func (l *RWMutex) Lock() { l.m.Lock() }
func (l *RWMutex) Unlock() { l.m.Unlock() }
func (l *RWMutex) TryLock() bool { return l.m.TryLock() }
func (l *RWMutex) RLock() { l.m.RLock() }
func (l *RWMutex) RUnlock() { l.m.RUnlock() }
func (l *RWMutex) TryRLock() bool { return l.m.TryRLock() }
func (l *RWMutex) RLocker() sync.Locker { return l.m.RLocker() }
`,
}

var syncMutex = regexp.MustCompile(`\bsync\.((RW)?Mutex)\b`)

// wrapper replaces the mutexes of sync by those of one of the wrappers, and moves no line.
func wrapper(seed int) func(file) string {
	names := slices.Sorted(maps.Keys(wrappers))
	name := names[seed%len(names)]
	return func(f file) string {
		if !syncMutex.MatchString(f.text) {
			return f.text
		}
		clause := f.offset(f.syntax.Name.End())
		return f.text[:clause] + `; import ownsync "fixtures/` + name + `"` + syncMutex.ReplaceAllString(f.text[clause:], "ownsync.$1") + "\nvar _ sync.Once\n"
	}
}
