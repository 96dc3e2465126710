// Package releasectx reports a lock that is released with a context that may already be cancelled.
//
// Clients send nothing once their context is done. So just when the work is cut
// short, the release fails too, and everyone waits for the TTL. The rule reports a
// context that was visibly made cancellable: an HTTP request's, a timeout that also
// covers the work, a signal's, an errgroup's, or one whose cancel has been called.
//
// A fresh timeout for the release alone is right, and so is one that is at least as
// long as the TTL. A context of unknown origin stays silent, and so does a release
// that a deferred one with a safe context stands behind.
//
// # Wrong
//
//	ctx := r.Context()
//	lock, err := locker.Obtain(ctx, key, time.Minute, nil)
//	if err != nil {
//		return err
//	}
//	defer lock.Release(ctx)
//
// # Right
//
//	ctx := r.Context()
//	lock, err := locker.Obtain(ctx, key, time.Minute, nil)
//	if err != nil {
//		return err
//	}
//	defer lock.Release(context.WithoutCancel(ctx))
//
// # Limits
//
// The context must be made in the package that has the critical section. One that
// a framework passes to a handler, as gRPC does, is of unknown origin.
// An errgroup whose functions all return nil is not taken to cancel its context early.
// A deferred Close of an etcd session counts as a safe release.
package releasectx
