// Package setnxexpire reports a SETNX, or SET NX with no expiry, that a separate EXPIRE follows.
//
// If the process dies or the connection breaks between the two commands, the
// key never expires: a lock stays taken, a once-a-day marker stays set. This
// holds for any key, across functions, and in a plain pipeline. MULTI and EXEC
// close that gap and are accepted, except for a lock, where every refused
// caller would still restart the holder's TTL.
//
// With go-redis, -fix moves a constant TTL into SetNX if the Expire runs exactly
// when the key was created.
//
// # Wrong
//
//	ok, err := rdb.SetNX(ctx, key, token, 0).Result()
//	if err != nil || !ok {
//		return err
//	}
//	rdb.Expire(ctx, key, 30*time.Second)
//
// # Right
//
//	ok, err := rdb.SetNX(ctx, key, token, 30*time.Second).Result()
//	if err != nil || !ok {
//		return err
//	}
//
// # Limits
//
// Some function must call both commands, directly or through wrappers, on keys
// that are built in the same way. A TTL that is zero only at run time is not seen.
package setnxexpire
