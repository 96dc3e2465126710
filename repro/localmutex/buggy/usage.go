// Package buggy adds up storage use under a mutex that each call makes for itself.
package buggy

import "sync"

// Usage is the storage that a customer is billed for.
type Usage struct {
	bytes int64
}

func (u *Usage) add(size int64) {
	var mu sync.Mutex // BUG: no other call ever sees this mutex
	mu.Lock()
	defer mu.Unlock()
	u.bytes += size
}

// Measure lists the buckets in parallel and returns the size of all their objects.
func Measure(buckets []string, objectSizes func(bucket string) []int64) int64 {
	usage := &Usage{}
	var wg sync.WaitGroup
	for _, bucket := range buckets {
		wg.Go(func() {
			for _, size := range objectSizes(bucket) {
				usage.add(size)
			}
		})
	}
	wg.Wait()
	return usage.bytes
}
