package services

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"sync"
)

type Limiter struct {
	seen map[string]int
}

func (l *Limiter) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var mu sync.Mutex
		mu.Lock() // want `new mutex`
		l.seen[r.RemoteAddr]++
		mu.Unlock()
		next.ServeHTTP(w, r)
	})
}

func crawl(url string, seen map[string]bool, links func(string) []string) {
	var mu sync.Mutex
	mu.Lock() // want `new mutex`
	known := seen[url]
	seen[url] = true
	mu.Unlock()
	if !known {
		for _, link := range links(url) {
			go crawl(link, seen, links)
		}
	}
}

func deposit(mu sync.Mutex, balance *int) {
	mu.Lock() // want `copy|new mutex`
	defer mu.Unlock()
	*balance++
}

func DepositAll(balance *int) {
	var mu sync.Mutex
	for range 3 {
		go deposit(mu, balance)
	}
}

type Guest struct {
	mu   sync.Mutex
	tabs map[string]int
}

func Order(g *Guest, drinks []string) {
	for _, drink := range drinks {
		go func() {
			local := *g
			local.mu.Lock() // want `copy`
			defer local.mu.Unlock()
			local.tabs[drink]++
		}()
	}
}

type Histogram struct {
	mu   sync.Mutex
	bins []int
}

func (h Histogram) Observe(bin int) {
	h.mu.Lock() // want `copy`
	defer h.mu.Unlock()
	h.bins[bin]++
}

func Sample(h *Histogram, bins []int) {
	for _, bin := range bins {
		go h.Observe(bin)
	}
}

type Console struct {
	mu  sync.Mutex
	out io.Writer
}

func (c Console) Say(text string) {
	c.mu.Lock() // want `copy`
	defer c.mu.Unlock()
	fmt.Fprintln(c.out, text)
}

type Wallet struct {
	mu    sync.Mutex
	coins int
}

func (w *Wallet) locker() sync.Locker { return &sync.Mutex{} }

func (w *Wallet) Earn() {
	l := w.locker()
	l.Lock() // want `new mutex`
	defer l.Unlock()
	w.coins++
}

func parallel(n int, f func(int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Add(1)
		go func() {
			defer wg.Done()
			f(i)
		}()
	}
	wg.Wait()
}

func Largest(ns []int) (largest int) {
	parallel(len(ns), func(i int) {
		var mu sync.Mutex
		mu.Lock() // want `new mutex`
		largest = max(largest, ns[i])
		mu.Unlock()
	})
	return largest
}

type Report struct {
	lines []string
}

func (r *Report) gather(sources []func() string) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for _, source := range sources {
		wg.Go(func() {
			line := source()
			mu.Lock() // want `new mutex`
			r.lines = append(r.lines, line)
			mu.Unlock()
		})
	}
	wg.Wait()
}

func (r *Report) Build(a, b []func() string) {
	go r.gather(a)
	go r.gather(b)
}

func Reply(conn *bufio.Writer, requests <-chan string) {
	for request := range requests {
		go func() {
			var mu sync.Mutex
			mu.Lock() // want `new mutex`
			defer mu.Unlock()
			conn.WriteString(request)
			conn.Flush()
		}()
	}
}

type Store interface {
	Get(key string) int
	Put(key string, n int)
}

type memory struct{ values map[string]int }

func (m *memory) Get(key string) int    { return m.values[key] }
func (m *memory) Put(key string, n int) { m.values[key] = n }

type Counter struct {
	store Store
}

func NewCounter() *Counter { return &Counter{store: &memory{values: map[string]int{}}} }

func (c *Counter) Inc(key string) {
	var mu sync.Mutex
	mu.Lock() // want `new mutex`
	defer mu.Unlock()
	c.store.Put(key, c.store.Get(key)+1)
}

// The walker may call back from many goroutines, which all share the mutex.
func Sizes(walk func(visit func(name string, size int)), into map[string]int) {
	var mu sync.Mutex
	walk(func(name string, size int) {
		mu.Lock()
		defer mu.Unlock()
		into[name] = size
	})
}

type lockedSink struct {
	mu  sync.Mutex
	out io.Writer
}

func (s *lockedSink) write(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	io.WriteString(s.out, text)
}

// One wrapper serves all the goroutines of this call.
func Emit(out io.Writer, texts []string) {
	sink := &lockedSink{out: out}
	var wg sync.WaitGroup
	for _, text := range texts {
		wg.Go(func() { sink.write(text) })
	}
	wg.Wait()
}

// The new mutex is only a stand-in for callers that need none.
func Update(l sync.Locker, counts map[string]int) {
	if l == nil {
		l = new(sync.Mutex)
	}
	l.Lock()
	defer l.Unlock()
	counts["updates"]++
}

type Page struct{ parts []string }

func (p *Page) load(sources []func() string) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for _, source := range sources {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			p.parts = append(p.parts, source())
		})
	}
	wg.Wait()
}

// Each request has its own page.
func Render(w http.ResponseWriter, r *http.Request) {
	var page Page
	page.load(nil)
	fmt.Fprint(w, page.parts)
}

type picker struct{ mu sync.Mutex }

func (p *picker) pick(into map[string]int, fruit string) {
	p.mu.Lock() // want `p.mu is a new mutex each time`
	defer p.mu.Unlock()
	into[fruit]++
}

func Harvest(fruits []string) {
	basket := map[string]int{}
	for _, fruit := range fruits {
		p := &picker{}
		go p.pick(basket, fruit)
	}
}
