package uncheckedlock

import (
	"context"

	consul "github.com/hashicorp/consul/api"
)

// The return for a cancelled context is the same with and without the lock, but is no success.
func AcquireMast(ctx context.Context, lock *consul.Lock) (<-chan struct{}, error) {
	var lost <-chan struct{}
	for lost == nil {
		var err error
		if lost, err = lock.Lock(ctx.Done()); err != nil {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		default:
		}
	}
	return lost, nil
}
