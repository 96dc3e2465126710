package queue

import "sync"

// A Queue calls back with its lock held.
type Queue struct {
	mu    sync.Mutex
	items []int
}

func (q *Queue) Push(item int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = append(q.items, item)
}

func (q *Queue) Each(visit func(int)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, item := range q.items {
		visit(item)
	}
}
