package fields

import (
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
