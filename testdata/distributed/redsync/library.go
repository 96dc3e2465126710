package redsync

import (
	"net/http"

	"github.com/go-redsync/redsync/v4"
)

func right(m *redsync.Mutex, work func()) error {
	for m.Lock() != nil { // Lock waits between its own tries.
	}
	defer m.Unlock()
	work()
	return nil
}

func careless(rs *redsync.Redsync, work func()) {
	m := rs.NewMutex("press", redsync.WithExpiry(30)) // want "ttlunit"
	m.Lock()                                          // want "uncheckedlock: Lock waits, and can still return without m,"
	work()
	m.Unlock()
}

func impatient(m *redsync.Mutex, r *http.Request, work func()) {
	for m.TryLock() != nil { // want "spinacquire"
	}
	defer m.UnlockContext(r.Context()) // want "releasectx"
	work()
}
