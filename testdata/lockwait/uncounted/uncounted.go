// Package uncounted waits under locks that the goroutines waited for are past needing.
package uncounted

import "sync"

type Page struct{ readers sync.WaitGroup }

func (p *Page) read() { defer p.readers.Done() }

type Book struct {
	mu   sync.Mutex
	page *Page
}

func (b *Book) Serve() { go b.look() }

// It has taken the lock, and let it go, by the time that it counts.
func (b *Book) look() {
	b.mu.Lock()
	page := b.page
	page.readers.Add(1)
	b.mu.Unlock()
	page.read()
}

func (b *Book) Tear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.page.readers.Wait()
}

type Album struct {
	mu      sync.Mutex
	viewers sync.WaitGroup
}

func (a *Album) Serve() { go a.view() }

func (a *Album) pin() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.viewers.Add(1)
}

func (a *Album) view() {
	a.pin()
	defer a.viewers.Done()
}

func (a *Album) Drop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.viewers.Wait()
}

var (
	tableMu sync.Mutex
	closing bool
	guests  sync.WaitGroup
)

func Seat(leave <-chan int) {
	guests.Add(1)
	go func() {
		<-leave
		if !closing {
			tableMu.Lock()
			tableMu.Unlock()
		}
		guests.Done()
	}()
}

func CloseUp() {
	tableMu.Lock()
	defer tableMu.Unlock()
	closing = true
	guests.Wait()
}

type Belt struct {
	mu    sync.Mutex
	items chan int
	seen  int
}

func NewBelt(size int) *Belt {
	b := &Belt{items: make(chan int, size)}
	go func() {
		for range b.items {
			b.mu.Lock()
			b.seen++
			b.mu.Unlock()
		}
	}()
	return b
}

// One send into a buffer need not wait.
func (b *Belt) Put(item int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.items <- item
}

// Nor do those that are known to fit.
func (b *Belt) PutAll(items []int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, item := range items[:min(len(items), cap(b.items)-b.seen)] {
		b.items <- item
	}
}

func (b *Belt) Flood(items []int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, item := range items {
		b.items <- item // want `Flood sends on b.items while holding b.mu`
	}
}

type Server struct {
	mu   sync.Mutex
	quit chan int
}

func Launch() *Server {
	s := &Server{quit: make(chan int)}
	go s.Start()
	return s
}

func (s *Server) Start() {
	s.mu.Lock()
	s.mu.Unlock()
	<-s.quit
}

func (s *Server) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.quit <- 0
}

type Press struct {
	mu     sync.Mutex
	runs   sync.WaitGroup
	sheets int
}

func (p *Press) Trickle() {
	p.runs.Add(1)
	go func() {
		defer p.runs.Done()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.sheets++
	}()
	p.runs.Wait()
}

// It waits for its own goroutine, not for those of Trickle.
func (p *Press) Burst() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.runs.Add(1)
	go func() { defer p.runs.Done() }()
	p.runs.Wait()
}
