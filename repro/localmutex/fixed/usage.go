// Package fixed adds up storage use under a mutex that lives as long as the total.
package fixed

import "sync"

// Usage is the storage that a customer is billed for.
type Usage struct {
	mu    sync.Mutex // FIX: one mutex, beside what it guards
	bytes int64
}

func (u *Usage) add(size int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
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
