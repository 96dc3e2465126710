// Command command has a writer that nothing calls, and one that it calls.
package main

import "sync"

type Tide struct {
	mu     sync.Mutex
	levels map[int]int
}

func (t *Tide) Correct(hour, level int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.levels[hour] = level
}

func (t *Tide) Measure(hour, level int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.levels[hour] = level
}

func (t *Tide) show(hours <-chan int) {
	for hour := range hours {
		println(t.levels[hour]) // want `it races with Measure`
	}
}

func main() {
	t := &Tide{levels: map[int]int{}}
	go t.show(make(chan int))
	t.Measure(0, 1)
}
