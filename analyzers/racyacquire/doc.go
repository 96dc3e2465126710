// Package racyacquire reports a lock that is taken in more than one step.
//
// Between a look at the key and a change to it, another process can do the same.
// The rule knows three forms: EXISTS or GET followed by a plain SET; a takeover of
// a stale lock by timestamp, with GETSET or SET; and a DEL of a stale lock beside
// a SETNX.
//
// A check that only saves work before a real SET NX is right, and so is the same
// logic inside one script or under WATCH. Caches that are filled on a miss stay silent.
//
// # Wrong
//
//	if rdb.Exists(ctx, key).Val() > 0 {
//		return ErrBusy
//	}
//	rdb.Set(ctx, key, token, time.Minute)
//
// # Right
//
//	ok, err := rdb.SetNX(ctx, key, token, time.Minute).Result()
//	if err != nil {
//		return err
//	}
//	if !ok {
//		return ErrBusy
//	}
//
// # Limits
//
// One function must call both steps, directly or through wrappers. A check and
// SET is reported only if the key is released as a lock, or the function is named
// as an attempt to lock. A takeover counts only if the key is such a lock, or its
// value is a deadline.
// A write of what was read from another key is taken to move a lock, not to take one.
package racyacquire
