// Package rlockwrite reports state that is written while its mutex is only
// read-locked.
//
// Any number of readers hold an RWMutex at once, so a write under RLock races
// with all of them. The write is followed into callees, callbacks and the
// containers of other packages.
//
// Atomics, and state that has a lock of its own, are not reported.
//
// # Wrong
//
//	c.mu.RLock()
//	defer c.mu.RUnlock()
//	if c.items[key].expired() {
//		delete(c.items, key)
//	}
//
// # Right
//
//	c.mu.Lock()
//	defer c.mu.Unlock()
//	if c.items[key].expired() {
//		delete(c.items, key)
//	}
//
// # Limits
//
// Another function must use the same state under the same mutex. Elements of a
// slice are not reported, because each may belong to one goroutine. Neither is
// another package's lazy set-up. Test files are not examined.
package rlockwrite
