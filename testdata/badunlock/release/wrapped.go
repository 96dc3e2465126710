package release

import "sync"

type till struct {
	mu       sync.Mutex
	annotate func(error) error
}

func (t *till) open(check func() error) (func(), error) {
	t.mu.Lock()
	shut := func() { t.mu.Unlock() }
	if err := check(); err != nil {
		shut()
		return nil, t.annotate(err)
	}
	return shut, nil
}

// The error is not known to be set, but the function is nil wherever the lock is free.
func (t *till) Count(check func() error) error {
	shut, err := t.open(check)
	if err != nil {
		return err
	}
	defer shut()
	return nil
}
