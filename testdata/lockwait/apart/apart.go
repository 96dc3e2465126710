// Package apart waits, under a lock, for goroutines that do not need it in time.
package apart

import "sync"

type Branch struct {
	mu    sync.Mutex
	twigs []*Branch
	buds  int
}

func (b *Branch) bud(wg *sync.WaitGroup) {
	defer wg.Done()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.buds++
}

func (b *Branch) Spring() {
	b.mu.Lock()
	defer b.mu.Unlock()
	var wg sync.WaitGroup
	for _, twig := range b.twigs {
		wg.Add(1)
		go twig.bud(&wg)
	}
	wg.Wait()
}

type Oven struct {
	mu     sync.Mutex
	wg     sync.WaitGroup
	loaves int
	baking bool
}

func (o *Oven) add() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.loaves++
}

func (o *Oven) Order(n int) {
	orders := make(chan int, n)
	go func() {
		for range orders {
			o.add()
		}
	}()
	o.mu.Lock()
	defer o.mu.Unlock()
	for i := range n {
		orders <- i
	}
}

func (o *Oven) Light(spark func() error) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	first := make(chan error)
	go func() {
		for i := 0; ; i++ {
			if err := spark(); i == 0 {
				first <- err
			}
			o.add()
		}
	}()
	return <-first
}

func (o *Oven) bake() {
	defer o.wg.Done()
	for {
		o.mu.Lock()
		if o.loaves == 0 {
			o.baking = false
			o.mu.Unlock()
			return
		}
		o.loaves--
		o.mu.Unlock()
	}
}

// Once baking is false, bake has had its last turn with the lock.
func (o *Oven) Bake() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.baking {
		return
	}
	o.wg.Wait()
	o.baking = true
	o.wg.Add(1)
	go o.bake()
}
