// Package ledger locks a global for its callers.
package ledger

import "sync"

type book struct{ mu *sync.RWMutex }

var shared = &book{mu: new(sync.RWMutex)}

func Open() { shared.mu.RLock() }

func Shut() { shared.mu.RUnlock() }
