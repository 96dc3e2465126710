package staged

import (
	"sync"
	"testing"
)

type watched struct{ sync.Mutex }

// The test makes a goroutine hang, to see that a watchdog notices.
func TestWatchdog(*testing.T) {
	var mu watched
	go func() {
		mu.Lock()
		mu.Lock()
		mu.Unlock()
	}()
}
