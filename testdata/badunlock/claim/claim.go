// Package claim hands out a locked object, for its holder to unlock.
package claim

import "sync"

type Unlocker interface{ Unlock() }

type Booth struct{ mu sync.Mutex }

func (b *Booth) Claim() Unlocker {
	b.mu.Lock()
	return b
}

func (b *Booth) Unlock() { b.mu.Unlock() }
