package avoided

import "testing"

func refute(t *testing.T, ok bool) {
	if ok {
		t.FailNow()
	}
}

func TestCachedNeedsNoLock(t *testing.T) {
	k := new(Kiosk)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.Peek(map[string]int{"sold": 1})
}

func TestHeldByAnother(t *testing.T) {
	k := new(Kiosk)
	defer k.Sold()
	refute(t, k.mu.TryLock())
}
