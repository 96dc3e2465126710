package wrappers

import (
	"errors"
	"sync"
)

var errShut = errors.New("vault is shut")

type Vault struct {
	mu    sync.Mutex
	shut  bool
	coins int
}

func (v *Vault) enter() { v.mu.Lock() }
func (v *Vault) leave() { v.mu.Unlock() }

func (v *Vault) Deposit(n int) error {
	v.enter()
	if v.shut {
		return errShut // want `this return leaves v.mu`
	}
	v.coins += n
	v.leave()
	return nil
}

// hold returns with the lock held, along with the way to release it.
func (v *Vault) hold() (release func()) {
	v.mu.Lock()
	return v.mu.Unlock
}

func (v *Vault) Withdraw(n int) bool {
	release := v.hold()
	if v.coins < n {
		return false // want `this return leaves v.mu`
	}
	v.coins -= n
	release()
	return true
}

// The release func is deferred.
func (v *Vault) Coins() int {
	defer v.hold()()
	return v.coins
}

func (v *Vault) guard() func() {
	v.mu.Lock()
	return func() { v.mu.Unlock() }
}

func (v *Vault) Empty() {
	defer v.guard() // want `v.mu`
	v.coins = 0
}

// open holds the lock exactly when it returns no error.
func (v *Vault) open() error {
	v.mu.Lock()
	if v.shut {
		v.mu.Unlock()
		return errShut
	}
	return nil
}

// The error return needs no unlock.
func (v *Vault) Count() (int, error) {
	if err := v.open(); err != nil {
		return 0, err
	}
	defer v.mu.Unlock()
	return v.coins, nil
}

func (v *Vault) Halve() error {
	if err := v.open(); err != nil {
		return err
	}
	if v.coins == 0 {
		return nil // want `this return leaves v.mu`
	}
	v.coins /= 2
	v.mu.Unlock()
	return nil
}

// The goroutine takes the lock over and releases it.
func (v *Vault) Audit(report func(int)) {
	v.mu.Lock()
	if v.shut {
		v.mu.Unlock()
		return
	}
	go func() {
		defer v.mu.Unlock()
		report(v.coins)
	}()
}

func (v *Vault) Backup(save func(int)) error {
	v.mu.Lock()
	if v.shut {
		return errShut // want `this return leaves v.mu`
	}
	go func() {
		defer v.mu.Unlock()
		save(v.coins)
	}()
	return nil
}

func (v *Vault) mint() {
	v.mu.Lock()
	if v.shut {
		return // want `this return leaves v.mu`
	}
	v.coins++
	v.mu.Unlock()
}

// The leak is mint's, and is not blamed on its callers.
func (v *Vault) MintTwo() int {
	v.mint()
	v.mint()
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.coins
}

type Visit struct{ vault *Vault }

func (v *Vault) Begin() (*Visit, error) {
	v.mu.Lock()
	if v.shut {
		return nil, errShut // want `this return leaves v.mu`
	}
	return &Visit{vault: v}, nil
}

func (t *Visit) End() { t.vault.mu.Unlock() }

type Session struct{ vault *Vault }

// The session keeps the lock until it is closed.
func (v *Vault) Session() (*Session, error) {
	v.mu.Lock()
	if v.shut {
		v.mu.Unlock()
		return nil, errShut
	}
	return &Session{vault: v}, nil
}

func (s *Session) Close() { s.vault.mu.Unlock() }
