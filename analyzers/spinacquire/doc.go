// Package spinacquire reports an acquire that is retried with no wait while the lock is taken.
//
// Every waiter then sends commands as fast as the network allows, for as long as
// the holder works. That burns a core, and slows the server down for the holder
// too. A sleep on the error path alone, or a select with a default case, does not wait.
// Nor does time.Sleep(100), which counts nanoseconds.
//
// A sleep, a timer, a channel, a lock library that retries by itself, and any call
// that cannot be looked into count as waiting. So does a wait on only some attempts.
//
// # Wrong
//
//	for {
//		ok, err := rdb.SetNX(ctx, key, token, time.Minute).Result()
//		if err != nil || ok {
//			return err
//		}
//	}
//
// # Right
//
//	for {
//		ok, err := rdb.SetNX(ctx, key, token, time.Minute).Result()
//		if err != nil || ok {
//			return err
//		}
//		select {
//		case <-ctx.Done():
//			return ctx.Err()
//		case <-time.After(50 * time.Millisecond):
//		}
//	}
//
// # Limits
//
// The key must be computed outside the loop, or from values that do not change in
// it. Retries that a helper drives through a callback are not followed.
package spinacquire
