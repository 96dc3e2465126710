// Package nottl reports a lock key that never expires.
//
// If the holder is killed before it releases the lock, nobody can take it again
// until someone deletes the key by hand. The TTL may be zero, KeepTTL, left out
// of a raw SET, fixed at zero inside a wrapper, or a field that nothing sets.
//
// Keys that are meant to last stay silent: reserved names, defaults and records
// of a first time.
//
// # Wrong
//
//	ok, err := rdb.SetNX(ctx, key, token, 0).Result()
//	if err != nil || !ok {
//		return err
//	}
//	defer release.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
//
// # Right
//
//	ok, err := rdb.SetNX(ctx, key, token, time.Minute).Result()
//	if err != nil || !ok {
//		return err
//	}
//	defer release.Run(context.WithoutCancel(ctx), rdb, []string{key}, token)
//
// # Limits
//
// A key counts as a lock only if its release is seen. A TTL that comes from
// configuration or an option is taken to be positive, and an EXPIRE of the key
// anywhere in the package silences the rule.
// A pipelined acquire whose own result is dropped counts only if some name speaks of a lock, or its release compares a token.
// A script in which those who come later add to a sum takes no lock.
// A raw SET with EX 0 or PX 0 is not reported: Redis refuses it.
package nottl
