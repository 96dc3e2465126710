package intest

import "testing"

func TestNameIsSteady(t *testing.T) {
	current.mu.RLock()
	defer current.mu.RUnlock()
	if current.Name() != "" {
		t.Fail()
	}
}

func TestRename(t *testing.T) {
	current.mu.RLock()
	defer current.mu.RUnlock()
	current.Rename("x") // want `current.Rename locks current.mu while it is already read-locked`
}
