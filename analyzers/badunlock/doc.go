// Package badunlock reports an unlock of a lock that is not held, or that is
// held in the other mode.
//
// Unlocking twice, calling RUnlock after Lock or Unlock after RLock, and
// unlocking the wrong one of two mutexes all end the process with a fatal error
// that recover cannot catch. Worse, the unlock may release a lock that another
// goroutine has taken since. Cond.Wait unlocks too, so a Wait without the lock is
// reported.
//
// A function that releases its caller's lock is not reported.
//
// # Wrong
//
//	s.mu.Lock()
//	defer s.mu.Unlock()
//	if s.closed {
//		s.mu.Unlock()
//		return ErrClosed
//	}
//
// # Right
//
//	s.mu.Lock()
//	defer s.mu.Unlock()
//	if s.closed {
//		return ErrClosed
//	}
//
// # Limits
//
// An unlock function that is stored or passed on is not followed. A function that
// seems both to leak a lock and to release it unheld is taken to have two
// conditions that agree, and is not reported. Neither is a failed release after one
// through another pointer, which may be to another object.
// A function named Unlock that unlocks a new mutex is taken to fail on purpose.
// A callee that unlocks and then waits may get the lock back from one that keeps it.
// A call that can release a lock in either mode is taken to pick the right one.
package badunlock
