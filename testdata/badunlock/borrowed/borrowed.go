// Package borrowed releases locks that were taken out of sight.
package borrowed

import "sync"

type Latch interface {
	RLock()
	RUnlock()
}

type latch struct{ wait, wake func() }

func (l *latch) RLock()   { l.wait() }
func (l *latch) RUnlock() { l.wake() }

type Batch interface {
	sync.Locker
	LockForReplay()
}

type batch struct {
	sync.Mutex
	replay func()
}

func (b *batch) LockForReplay() { b.replay() }

func NewBatch() Batch { return &batch{} }

type Ledger struct {
	mu    sync.Mutex
	begin func() Batch
	seq   int
}

func save(b Batch) {
	b.LockForReplay()
	defer b.Unlock()
}

func (l *Ledger) advance() {
	l.mu.Lock()
	l.seq++
	save(l.begin())
	l.mu.Unlock()
}

// The batch's Unlock is not one of l.mu.
func (l *Ledger) Restore(seq int) {
	l.mu.Lock()
	l.seq = seq
	l.mu.Unlock()
	l.advance()
}

func Enter() Latch {
	l := &latch{}
	l.RLock()
	return l
}

// The Lock after an unlock of some unknown mutex is a real one.
func (l *Ledger) Retire(find func() sync.Locker) {
	l.mu.Lock()
	entry := find()
	l.mu.Unlock()
	entry.Unlock()
	l.mu.Lock()
	l.seq++
	l.mu.Unlock()
}
