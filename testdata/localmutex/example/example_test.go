package example

import (
	"fmt"
	"sync"
)

// It shows the mutex off, and guards nothing with it.
func Example() {
	var mu sync.Mutex
	mu.Lock()
	fmt.Println("held")
	mu.Unlock()
}
