package unreached

import (
	"sync"
	"testing"
)

func TestWatchdogSeesAStuckGoroutine(*testing.T) {
	var mu sync.Mutex
	go func() {
		mu.Lock()
		mu.Lock()
	}()
}
