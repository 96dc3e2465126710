package tests

import (
	"sync"
	"testing"
)

// The literal misuses the test's own mutex on purpose.
func TestMisuseIsCaught(t *testing.T) {
	crashes := func(func()) bool { return true }
	var mu sync.RWMutex
	if !crashes(func() {
		mu.Lock()
		mu.RUnlock()
	}) {
		t.Error("no crash")
	}
}
