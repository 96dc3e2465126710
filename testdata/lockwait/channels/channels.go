package channels

import (
	"sync"
	"time"
)

type Watcher struct {
	mu     sync.Mutex
	events chan string
	done   chan struct{}
	seen   int
}

func NewWatcher() *Watcher {
	w := &Watcher{events: make(chan string), done: make(chan struct{})}
	go w.run()
	return w
}

func (w *Watcher) run() {
	defer close(w.done)
	for range w.events {
		w.mu.Lock()
		w.seen++
		w.mu.Unlock()
	}
}

func (w *Watcher) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	close(w.events)
	<-w.done // want `w.done while holding w.mu`
}

type Hub struct {
	mu    sync.Mutex
	posts chan string
	all   []string
}

func NewHub() *Hub {
	h := &Hub{posts: make(chan string)}
	go func() {
		for post := range h.posts {
			h.mu.Lock()
			h.all = append(h.all, post)
			h.mu.Unlock()
		}
	}()
	return h
}

func (h *Hub) Post(text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.posts <- text // want `h.posts while holding h.mu`
}

// The send does not wait.
func (h *Hub) Offer(text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	select {
	case h.posts <- text:
	default:
	}
}

// The wait ends by itself.
func (h *Hub) PostSoon(text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	select {
	case h.posts <- text:
	case <-time.After(time.Second):
	}
}

type Quote struct {
	mu    sync.Mutex
	price int
}

func (q *Quote) get() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.price
}

func (q *Quote) Raise() {
	q.mu.Lock()
	defer q.mu.Unlock()
	result := make(chan int)
	go func() { result <- q.get() + 1 }()
	q.price = <-result // want `result while holding q.mu`
}

type Rate struct {
	mu    sync.Mutex
	value int
}

func (r *Rate) Refresh() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	errs := make(chan error, 1)
	go func() {
		r.mu.Lock()
		r.value++
		r.mu.Unlock()
		errs <- nil
	}()
	return <-errs // want `errs while holding r.mu`
}

type Relay struct {
	mu   sync.Mutex
	out  chan int
	next int
}

func NewRelay(deliver func(int)) *Relay {
	r := &Relay{out: make(chan int)}
	go func() {
		for n := range r.out {
			deliver(n)
		}
	}()
	return r
}

// The receiver never takes the lock.
func (r *Relay) Send() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.next++
	r.out <- r.next
}

type Plan struct {
	mu   sync.Mutex
	done int
}

// The buffer has room for all the work.
func (p *Plan) Run(work []int) {
	todo := make(chan int, len(work))
	go func() {
		for range todo {
			p.mu.Lock()
			p.done++
			p.mu.Unlock()
		}
	}()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, n := range work {
		todo <- n
	}
	close(todo)
}

type Beacon struct {
	mu      sync.Mutex
	stop    chan struct{}
	stopped bool
	beats   int
}

func NewBeacon(tick <-chan time.Time) *Beacon {
	b := &Beacon{stop: make(chan struct{}, 1)}
	go func() {
		for {
			select {
			case <-b.stop:
				return
			case <-tick:
				b.mu.Lock()
				b.beats++
				b.mu.Unlock()
			}
		}
	}()
	return b
}

// The one value that is ever sent fits in the buffer.
func (b *Beacon) Stop() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.stopped {
		b.stopped = true
		b.stop <- struct{}{}
	}
}

type Actor struct {
	mu      sync.Mutex
	asks    chan int
	answers chan int
}

func NewActor() *Actor {
	a := &Actor{asks: make(chan int), answers: make(chan int)}
	go func() {
		for n := range a.asks {
			a.answers <- n + 1
		}
	}()
	return a
}

// The lock only pairs each question with its answer.
func (a *Actor) Ask(n int) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.asks <- n
	return <-a.answers
}
