// Package ttlunit reports a lock whose TTL is in the wrong unit.
//
// A time.Duration counts nanoseconds. A bare 10 gives a lock that is gone after a
// millisecond, so it excludes nobody. A Duration sent as the argument of EX, or
// to a client that takes seconds, gives one that lasts for centuries, or an error.
// The rule follows constants and conversions through wrappers and fields, and
// knows the TTL options of the lock libraries.
//
// # Wrong
//
//	rdb.SetNX(ctx, key, token, 10)
//	rdb.Do(ctx, "set", key, token, "nx", "ex", 10*time.Second)
//
// # Right
//
//	rdb.SetNX(ctx, key, token, 10*time.Second)
//	rdb.Do(ctx, "set", key, token, "nx", "ex", 10)
//
// # Limits
//
// Only locks are checked, not caches. An integer that is known only at run time
// has a unit only if its name gives one, as ttlSeconds does.
package ttlunit
