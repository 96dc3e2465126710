package handed

import "testing"

func must(t *testing.T, ok bool) {
	if !ok {
		t.FailNow()
	}
}

func TestFreeAgain(t *testing.T) {
	l := NewLift()
	l.mu.Lock()
	l.mu.Unlock()
	if !l.mu.TryLock() {
		t.Error("still held")
	}
	l.mu.Unlock()
}

func TestAsserted(t *testing.T) {
	l := new(Crane)
	must(t, l.mu.TryLock())
	l.mu.Unlock()
}
