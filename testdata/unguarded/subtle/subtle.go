package subtle

import (
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

type Probe struct {
	mu   sync.Mutex
	last time.Time
}

func (p *Probe) Start(tick <-chan time.Time) {
	go func() {
		for now := range tick {
			p.note(now)
		}
	}()
}

func (p *Probe) note(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.last = now
}

func (p *Probe) Stale() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.last.IsZero()
}

func (p *Probe) Last() time.Time {
	return p.last // want `p.last is read without`
}

type Outbox struct {
	mu      sync.Mutex
	pending map[string]int
}

func (o *Outbox) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pending[r.URL.Path]++
}

func (o *Outbox) Len() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.pending)
}

func (o *Outbox) take() map[string]int {
	o.mu.Lock()
	defer o.mu.Unlock()
	taken := o.pending
	o.pending = map[string]int{}
	return taken
}

// The map has been swapped out, and is this call's alone.
func (o *Outbox) Flush(send func(string)) {
	batch := o.take()
	for path := range batch {
		send(path)
		delete(batch, path)
	}
}

type Routes struct {
	mu    sync.Mutex
	table map[string]string
}

func (r *Routes) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := maps.Clone(r.table)
	next[req.URL.Path] = "new"
	r.table = next
}

// A published map never changes.
func (r *Routes) Table() map[string]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.table
}

func (r *Routes) Target(path string) string { return r.Table()[path] }

type Hosts struct {
	mu sync.Mutex
	up map[string]bool
}

func (h *Hosts) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.up = maps.Clone(h.up)
	h.up[r.Host] = true
}

// Each write goes to a new map before the lock is released.
func (h *Hosts) Up() map[string]bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.up
}

type Graph struct {
	sync.Mutex
	edges map[int]int
}

func (g *Graph) ServeHTTP(http.ResponseWriter, *http.Request) {
	g.Lock()
	defer g.Unlock()
	g.edges[0]++
}

func (g *Graph) Cut(from int) {
	g.Lock()
	defer g.Unlock()
	delete(g.edges, from)
}

// Degree may be called only with the lock held.
func (g *Graph) Degree(from int) int { return g.edges[from] }

type upload struct {
	mu   sync.Mutex
	size int
}

func (u *upload) add(n int) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.size += n
}

func (u *upload) get() int {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.size
}

// The goroutines are joined before the size is read.
func Receive(parts []int) int {
	u := new(upload)
	var g errgroup.Group
	for _, part := range parts {
		g.Go(func() error {
			u.add(part)
			return nil
		})
	}
	g.Wait()
	return u.size
}

func each(n int, f func(int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { f(i) })
	}
	wg.Wait()
}

// The helper has joined its goroutines before the result is read.
func Squares(n int) int {
	var mu sync.Mutex
	var all []int
	each(n, func(i int) {
		mu.Lock()
		defer mu.Unlock()
		all = append(all, i*i)
	})
	return len(all)
}

// Every goroutine has reported before the map is read.
func Tally(words []string) int {
	var mu sync.Mutex
	counts := map[string]int{}
	done := make(chan bool)
	for _, word := range words {
		go func() {
			mu.Lock()
			counts[word]++
			mu.Unlock()
			done <- true
		}()
	}
	for range words {
		<-done
	}
	return len(counts)
}

// The channel is closed only once the workers are done.
func Failures(jobs []func() error) int {
	var mu sync.Mutex
	var wg sync.WaitGroup
	failed := 0
	results := make(chan error)
	for _, job := range jobs {
		wg.Go(func() {
			err := job()
			mu.Lock()
			failed++
			mu.Unlock()
			results <- err
		})
	}
	go func() {
		wg.Wait()
		close(results)
	}()
	for range results {
	}
	return failed
}

type Setup struct {
	mu    sync.Mutex
	done  atomic.Bool
	table map[int]int
}

func (s *Setup) fill() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.done.Load() {
		s.table = map[int]int{}
		s.table[1] = 1
		s.done.Store(true)
	}
}

// The table no longer changes once done is set.
func (s *Setup) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !s.done.Load() {
		s.fill()
	}
	fmt.Fprint(w, s.table[1])
}

type Dialer struct {
	mu     sync.Mutex
	client *http.Client
}

func (d *Dialer) ensure() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.client == nil {
		d.client = new(http.Client)
	}
}

// The one write has happened by the time ensure returns.
func (d *Dialer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.ensure()
	d.client.Do(r)
}

type Mailbox struct {
	mu      sync.Mutex
	letters chan string
	closed  bool
}

func (m *Mailbox) Start(read func(string)) {
	// The channel is safe by itself, and the field never changes.
	go func() {
		for letter := range m.letters {
			read(letter)
		}
	}()
}

func (m *Mailbox) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		m.closed = true
		close(m.letters)
	}
}

type Worker struct {
	mu      sync.Mutex
	state   string
	retries int
}

// Only this goroutine uses retries; the lock is for state.
func (w *Worker) run(try func() bool) {
	for !try() {
		w.retries++
		w.fail()
	}
	w.succeed()
}

func (w *Worker) fail() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.state = strconv.Itoa(w.retries)
}

func (w *Worker) succeed() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.state, w.retries = "ok", 0
}

func Start(try func() bool) *Worker {
	w := new(Worker)
	go w.run(try)
	return w
}

type Prefs struct {
	mu     sync.Mutex
	values map[string]string
}

func (p *Prefs) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.values[r.URL.Path] = "seen"
}

func (p *Prefs) Get(key string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.values[key]
}

// Nobody else has the value that is being loaded.
func Load(data []byte) (*Prefs, error) {
	var p Prefs
	if err := json.Unmarshal(data, &p.values); err != nil {
		return nil, err
	}
	p.values["loaded"] = "yes"
	return &p, nil
}

var (
	pagesMu sync.Mutex
	pages   = map[string]string{}
)

func edit(w http.ResponseWriter, r *http.Request) {
	pagesMu.Lock()
	defer pagesMu.Unlock()
	pages[r.URL.Path] = r.FormValue("text")
}

func view(w http.ResponseWriter, r *http.Request) {
	pagesMu.Lock()
	defer pagesMu.Unlock()
	fmt.Fprint(w, pages[r.URL.Path])
}

// The page is stored before any request is served.
func Host(l net.Listener) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", view)
	mux.HandleFunc("POST /", edit)
	pages["/"] = "welcome"
	return http.Serve(l, mux)
}

type Shop struct {
	mu    sync.Mutex
	stock map[string]int
}

func (s *Shop) Add(item string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stock[item]++
}

func (s *Shop) Left(item string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stock[item]
}

func (s *Shop) serial(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		next(w, r)
	}
}

// The middleware holds the lock around this handler.
func (s *Shop) buy(w http.ResponseWriter, r *http.Request) { s.stock[r.URL.Path]-- }

func (s *Shop) Routes(mux *http.ServeMux) { mux.HandleFunc("/", s.serial(s.buy)) }

type Shell struct {
	mu   sync.Mutex
	vars map[string]string
}

// Commands run only from Exec, which holds the lock.
var commands = map[string]func(*Shell, string){
	"unset": func(s *Shell, name string) { delete(s.vars, name) },
}

func (s *Shell) Exec(command, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	commands[command](s, name)
}

func (s *Shell) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.vars["path"] = r.URL.Path
}

func (s *Shell) Get(name string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.vars[name]
}

type Figures struct{ Sent, Lost int }

type Wire struct {
	mu      sync.Mutex
	figures Figures
}

func (w *Wire) ServeHTTP(http.ResponseWriter, *http.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.figures.Sent++
}

func (w *Wire) Figures() Figures {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.figures
}

// The figures are a copy.
func (w *Wire) Delivered() int {
	w.mu.Lock()
	figures := w.figures
	w.mu.Unlock()
	return figures.Sent - figures.Lost + w.Figures().Lost*0
}
