// Package slots waits for its goroutines by taking every slot of their semaphore.
package slots

import "sync"

func Count(batches [][]string) map[string]int {
	counts := map[string]int{}
	for _, batch := range batches {
		var mu sync.Mutex
		slots := make(chan struct{}, 4)
		for _, word := range batch {
			slots <- struct{}{}
			go func() {
				defer func() { <-slots }()
				mu.Lock()
				defer mu.Unlock()
				counts[word]++
			}()
		}
		for range cap(slots) {
			slots <- struct{}{}
		}
	}
	return counts
}

func CountHastily(batches [][]string, counts map[string]int) {
	for _, batch := range batches {
		var mu sync.Mutex
		slots := make(chan struct{}, 4)
		for _, word := range batch {
			slots <- struct{}{}
			go func() {
				defer func() { <-slots }()
				mu.Lock() // want `mu is a new mutex each time`
				defer mu.Unlock()
				counts[word]++
			}()
		}
	}
}

// The mutex dates from when the workers did the counting.
func Collect(words []string, progress func(int)) (count int) {
	var mu sync.Mutex
	done := make(chan bool)
	for range words {
		go func() { done <- true }()
	}
	for range words {
		<-done
		mu.Lock()
		count++
		progress(count)
		mu.Unlock()
	}
	return count
}
