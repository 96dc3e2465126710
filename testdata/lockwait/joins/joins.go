package joins

import (
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

type Poller struct {
	mu    sync.Mutex
	wg    sync.WaitGroup
	quit  chan struct{}
	polls int
}

func (p *Poller) Start(tick <-chan time.Time) {
	p.wg.Add(1)
	go p.loop(tick)
}

func (p *Poller) loop(tick <-chan time.Time) {
	defer p.wg.Done()
	for {
		select {
		case <-p.quit:
			return
		case <-tick:
			p.mu.Lock()
			p.polls++
			p.mu.Unlock()
		}
	}
}

func (p *Poller) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.quit)
	p.wg.Wait() // want `Stop waits for p.wg while holding p.mu, but the goroutine that would end the wait may need p.mu first`
}

// The lock is released before the wait.
func (p *Poller) Close() {
	p.mu.Lock()
	close(p.quit)
	p.mu.Unlock()
	p.wg.Wait()
}

func Sum(ns []int) (total int) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for _, n := range ns {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			total += n
		})
	}
	mu.Lock()
	defer mu.Unlock()
	wg.Wait() // want `while holding mu`
	return total
}

type Mirror struct {
	mu     sync.RWMutex
	copied map[string]bool
}

func (m *Mirror) mark(name string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.copied[name] = true
	return nil
}

func (m *Mirror) Sync() error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var g errgroup.Group
	for name := range m.copied {
		g.Go(func() error { return m.mark(name) })
	}
	return g.Wait() // want `while holding m.mu`
}

type Farm struct {
	sync.Mutex
	workers sync.WaitGroup
	done    int
}

func (f *Farm) Hire() {
	f.workers.Go(func() {
		f.Lock()
		defer f.Unlock()
		f.done++
	})
}

func (f *Farm) drain() {
	f.workers.Wait() // want `while holding f`
}

func (f *Farm) Close() {
	f.Lock()
	defer f.Unlock()
	f.drain()
}

var (
	resultsMu sync.Mutex
	results   []int
)

func compute(wg *sync.WaitGroup, n int) {
	defer wg.Done()
	resultsMu.Lock()
	defer resultsMu.Unlock()
	results = append(results, n)
}

func Recompute() {
	resultsMu.Lock()
	defer resultsMu.Unlock()
	var wg sync.WaitGroup
	for n := range 3 {
		wg.Add(1)
		go compute(&wg, n)
	}
	wg.Wait() // want `while holding resultsMu`
}

type Batch struct {
	mu    sync.Mutex
	steps []func()
}

// The goroutines do not take the lock.
func (b *Batch) Run() {
	b.mu.Lock()
	defer b.mu.Unlock()
	var wg sync.WaitGroup
	for _, step := range b.steps {
		wg.Go(step)
	}
	wg.Wait()
}

type Starter struct {
	mu      sync.Mutex
	running int
}

// The goroutine signals before it asks for the lock.
func (s *Starter) Start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	var started sync.WaitGroup
	started.Add(1)
	go func() {
		started.Done()
		s.mu.Lock()
		s.running++
		s.mu.Unlock()
	}()
	started.Wait()
}

type Runner struct {
	mu   sync.Mutex
	wg   sync.WaitGroup
	full bool
}

func (r *Runner) Listen(jobs <-chan func()) {
	go func() {
		for job := range jobs {
			r.submit(job)
		}
	}()
}

// This Done only takes back the Add for a goroutine that did not start.
func (r *Runner) submit(job func()) {
	r.mu.Lock()
	r.wg.Add(1)
	if r.full {
		r.wg.Done()
		r.mu.Unlock()
		return
	}
	r.mu.Unlock()
	go func() {
		defer r.wg.Done()
		job()
	}()
}

func (r *Runner) Drain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wg.Wait()
}

type Part struct {
	mu    sync.Mutex
	parts []*Part
}

// The goroutines lock other parts.
func (p *Part) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	var wg sync.WaitGroup
	for _, part := range p.parts {
		wg.Go(part.Close)
	}
	wg.Wait()
}
