// Package releasers hands out, and hands on, functions that unlock.
package releasers

import (
	"errors"
	"sync"
)

type Vault struct {
	mu     sync.Mutex
	sealed bool
	gold   int
	jobs   chan func()
}

func (v *Vault) Gold() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.gold
}

func (v *Vault) inspect() (empty bool, leave func()) {
	v.mu.Lock()
	if v.gold == 0 {
		return true, func() { v.mu.Unlock() }
	}
	return false, func() { v.mu.Unlock() }
}

func (v *Vault) Audit() int {
	_, leave := v.inspect()
	leave()
	return v.Gold()
}

func (v *Vault) enter() (leave func(), err error) {
	v.mu.Lock()
	if v.sealed {
		v.mu.Unlock()
		return func() {}, errors.New("sealed")
	}
	return v.mu.Unlock, nil
}

func (v *Vault) Visit() int {
	leave, _ := v.enter()
	leave()
	return v.Gold()
}

func (v *Vault) borrow() (giveBack func()) {
	v.mu.Lock()
	out := true
	return func() {
		if out {
			out = false
			v.mu.Unlock()
		}
	}
}

func (v *Vault) Weigh() int {
	giveBack := v.borrow()
	giveBack()
	giveBack()
	return v.Gold()
}

func (v *Vault) finish(unlock func()) int {
	unlock()
	return v.Gold()
}

func (v *Vault) Deposit() int {
	v.mu.Lock()
	v.gold++
	return v.finish(v.mu.Unlock)
}

func (v *Vault) Delegate() int {
	v.mu.Lock()
	select {
	case v.jobs <- v.mu.Unlock:
	default:
		v.mu.Unlock()
	}
	return v.Gold()
}

func (v *Vault) open() (shut func()) {
	v.mu.Lock()
	return v.mu.Unlock
}

func (v *Vault) Peek() int {
	defer v.open()()
	return v.Gold() // want `v.Gold locks v.mu while it is already locked`
}

type countedMutex struct {
	inner sync.Mutex
	turns int
}

func (m *countedMutex) Lock()   { m.inner.Lock(); m.turns++ }
func (m *countedMutex) Unlock() { m.inner.Unlock() }

type Till struct {
	mu    countedMutex
	coins int
}

func (t *Till) Coins() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.coins
}

func (t *Till) countAside(lock sync.Locker) int {
	lock.Unlock()
	defer lock.Lock()
	return t.Coins()
}

func (t *Till) Count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.countAside(&t.mu)
}
