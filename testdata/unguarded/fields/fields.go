package fields

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"
)

type Registry struct {
	mu    sync.Mutex
	ports map[string]int
}

func (r *Registry) Add(name string, port int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ports[name] = port
}

func (r *Registry) Expire(names <-chan string) {
	go func() {
		for name := range names {
			r.mu.Lock()
			delete(r.ports, name)
			r.mu.Unlock()
		}
	}()
}

func (r *Registry) Port(name string) int {
	return r.ports[name] // want `r.ports is read without .*mu; it races with`
}

type Site struct {
	mu   sync.Mutex
	hits int
}

func (s *Site) ServeHTTP(http.ResponseWriter, *http.Request) {
	s.hits++ // want `s.hits is written without`
}

func (s *Site) Hits() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hits
}

func (s *Site) Add(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hits += n
}

type Clock struct {
	mu   sync.Mutex
	zone string // guarded by mu
}

func (c *Clock) SetZone(zone string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.zone = zone
}

func (c *Clock) Zone() string {
	return c.zone // want `c.zone is read without`
}

type Lamp struct {
	mu     sync.Mutex // guards colour
	colour string
}

func (l *Lamp) Set(colour string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.colour = colour
}

func (l *Lamp) Colour() string {
	return l.colour // want `l.colour is read without`
}

type Inbox struct {
	mu   sync.Mutex
	mail []string
}

func (b *Inbox) Add(letter string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.mail = append(b.mail, letter)
}

func (b *Inbox) Len() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.mail)
}

func (b *Inbox) AddLater(letter string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	time.AfterFunc(time.Second, func() {
		b.mail = append(b.mail, letter) // want `b.mail is (read|written) without`
	})
}

type Tickets struct {
	mu   sync.Mutex
	next int
}

func (t *Tickets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	t.mu.Lock()
	t.next++
	t.mu.Unlock()
	fmt.Fprint(w, t.next) // want `t.next is read without`
}

func (t *Tickets) Issued() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.next
}

type Pages struct {
	mu     sync.Mutex
	cached map[string]string
}

func (p *Pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if page, ok := p.cached[r.URL.Path]; ok { // want `p.cached is read without`
		fmt.Fprint(w, page)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cached[r.URL.Path] = "page"
}

type Queue[T any] struct {
	sync.Mutex
	items []T
}

func (q *Queue[T]) push(item T) { q.items = append(q.items, item) }

func (q *Queue[T]) Push(item T) {
	q.Lock()
	defer q.Unlock()
	q.push(item)
}

func (q *Queue[T]) Pop() T {
	q.Lock()
	defer q.Unlock()
	item := q.items[0]
	q.items = q.items[1:]
	return item
}

func (q *Queue[T]) Len() int {
	q.Lock()
	defer q.Unlock()
	return len(q.items)
}

func (q *Queue[T]) Feed(items <-chan T) {
	go func() {
		for item := range items {
			q.push(item) // want `push is called without`
		}
	}()
}

var (
	tokensMu sync.RWMutex
	tokens   = map[string]bool{}
)

func Login(w http.ResponseWriter, r *http.Request) {
	tokensMu.Lock()
	defer tokensMu.Unlock()
	tokens[r.FormValue("token")] = true
}

func Valid(token string) bool {
	tokensMu.RLock()
	defer tokensMu.RUnlock()
	return tokens[token]
}

func Logout(w http.ResponseWriter, r *http.Request) {
	delete(tokens, r.FormValue("token")) // want `tokens is written without tokensMu`
}

type Scores struct {
	mu     sync.Mutex
	byName map[string]int
}

func (s *Scores) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byName[r.URL.Path]++
}

func (s *Scores) All() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byName // want `All returns the map .*byName itself`
}

// The caller gets a copy.
func (s *Scores) Snapshot() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.byName)
}

// The map that is handed out has been replaced.
func (s *Scores) Take() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.byName
	s.byName = map[string]int{}
	return taken
}

type Peers struct {
	mu    sync.Mutex
	addrs map[string]bool
}

func (p *Peers) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addrs[r.RemoteAddr] = true
}

func (p *Peers) Each(visit func(string)) {
	p.mu.Lock()
	addrs := p.addrs
	p.mu.Unlock()
	for addr := range addrs { // want `is read without`
		visit(addr)
	}
}

type Totals struct {
	mu    sync.Mutex
	byDay map[string]int
}

func (t *Totals) Add(w http.ResponseWriter, r *http.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.byDay[r.URL.Path]++
}

func (t *Totals) Drop(day string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.byDay, day)
}

func (t *Totals) Dump(w http.ResponseWriter, r *http.Request) {
	json.NewEncoder(w).Encode(t.byDay) // want `t.byDay is read without`
}

type Worker struct {
	mu      sync.Mutex
	stopped bool
}

func (w *Worker) Start(step func()) {
	go func() {
		for !w.stopped { // want `w.stopped is read without`
			step()
		}
	}()
}

func (w *Worker) Stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
}

func (w *Worker) Stopped() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stopped
}

func Check(names []string, probe func(string) error) (good, bad []string) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for _, name := range names {
		wg.Go(func() {
			if probe(name) != nil {
				good = append(good, "") // want `good is (read|written) without`
				return
			}
			mu.Lock()
			defer mu.Unlock()
			good = append(good, name)
		})
	}
	wg.Wait()
	return good, bad
}

type Set struct {
	mu  sync.RWMutex
	has map[string]bool
}

func (s *Set) Add(v string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.has[v] = true
}

func (s *Set) Has(v string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.has[v]
}

func (s *Set) Len() int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.has)
}

func (s *Set) Remove(v string) {
	delete(s.has, v) // want `s.has is written without`
}

type Room struct {
	mu      sync.Mutex
	members map[string]chan string
}

func (r *Room) Join(name string, c chan string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.members[name] = c
}

func (r *Room) Leave(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.members, name)
}

func (r *Room) Say(text string) { go r.broadcast(text) }

func (r *Room) broadcast(text string) {
	for _, c := range r.members { // want `r.members is read without`
		c <- text
	}
}

type Stock struct {
	mu   *sync.Mutex
	left map[string]int
}

func (s *Stock) Sell(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.left[r.URL.Path]--
}

func (s *Stock) Restock(item string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.left[item]++
}

func (s *Stock) Left(item string) int {
	return s.left[item] // want `s.left is read without`
}
