package consul

import "github.com/hashicorp/consul/api"

// With no way to give up, Lock returns either the lock or an error.
func right(l *api.Lock, work func()) {
	if _, err := l.Lock(nil); err != nil {
		return
	}
	defer l.Unlock()
	work()
}

func once(c *api.Client, work func()) {
	l, _ := c.LockOpts(&api.LockOptions{Key: "press", LockTryOnce: true})
	if _, err := l.Lock(nil); err != nil { // want "uncheckedlock: .* check for a nil reply"
		return
	}
	defer l.Unlock()
	work()
}

func onceChecked(c *api.Client, work func()) {
	l, _ := c.LockOpts(&api.LockOptions{Key: "press", LockTryOnce: true})
	if lost, err := l.Lock(nil); err != nil || lost == nil {
		return
	}
	defer l.Unlock()
	work()
}

func bySession(kv *api.KV, pair *api.KVPair, work func()) {
	if _, _, err := kv.Acquire(pair, nil); err != nil { // want "uncheckedlock"
		return
	}
	defer kv.Release(pair, nil)
	work()
}
