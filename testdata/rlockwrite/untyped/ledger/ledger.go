// Package ledger locks a global for its callers.
package ledger

import "sync"

var Shared Ledger

type Ledger struct {
	Mu    *sync.RWMutex
	Lines int
}

func (l *Ledger) Reading(read func()) {
	l.Mu.RLock()
	defer l.Mu.RUnlock()
	read()
}

func ReadShared(read func()) { Shared.Reading(read) }
