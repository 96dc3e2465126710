package services

import (
	"bytes"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

type session struct{ seen time.Time }

type Sessions struct {
	mu   sync.RWMutex
	byID map[string]*session
}

func (s *Sessions) Add(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byID[id] = &session{}
}

func (s *Sessions) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if found, ok := s.byID[r.URL.Path]; ok {
		found.seen = time.Now() // want `written`
	}
}

type Ring struct {
	mu    sync.RWMutex
	hosts []string
	next  int
}

func (r *Ring) Add(host string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hosts = append(r.hosts, host)
}

func (r *Ring) pick() string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	r.next = (r.next + 1) % len(r.hosts) // want `r.next is written`
	return r.hosts[r.next]
}

func (r *Ring) Spray(send func(string)) {
	for range 8 {
		go func() { send(r.pick()) }()
	}
}

type Grants struct {
	sync.RWMutex
	roles map[string]map[string]bool
}

func (g *Grants) Allowed(user, role string) bool {
	g.RLock()
	defer g.RUnlock()
	return g.roles[user][role]
}

func (g *Grants) AddUser(user string) {
	g.Lock()
	defer g.Unlock()
	g.roles[user] = map[string]bool{}
}

func (g *Grants) Grant(user, role string) {
	g.RLock()
	defer g.RUnlock()
	g.roles[user][role] = true // want `written`
}

func (g *Grants) GrantAll(user string, roles []string) {
	for _, role := range roles {
		go g.Grant(user, role)
	}
}

type Leases struct {
	mu    sync.RWMutex
	until map[string]time.Time
}

func NewLeases() *Leases {
	l := &Leases{until: map[string]time.Time{}}
	go func() {
		for now := range time.Tick(time.Minute) {
			l.mu.RLock()
			maps.DeleteFunc(l.until, func(_ string, t time.Time) bool { return t.Before(now) }) // want `l.until is written`
			l.mu.RUnlock()
		}
	}()
	return l
}

func (l *Leases) Held(name string) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	_, ok := l.until[name]
	return ok
}

type Encoder struct {
	mu      sync.RWMutex
	prefix  string
	scratch []byte
}

func (e *Encoder) SetPrefix(prefix string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.prefix = prefix
}

func (e *Encoder) Encode(text string) string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	e.scratch = append(e.scratch[:0], e.prefix+text...) // want `e.scratch is written`
	return string(e.scratch)
}

func (e *Encoder) EncodeAll(texts []string) {
	for _, text := range texts {
		go e.Encode(text)
	}
}

type backend struct{ picks int }

type Pool struct {
	mu       sync.RWMutex
	backends []backend
}

func (p *Pool) Add() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.backends = append(p.backends, backend{})
}

func (p *Pool) ServeHTTP(http.ResponseWriter, *http.Request) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	p.backends[0].picks++ // want `written`
}

type Flags struct {
	mu sync.RWMutex
	on map[string]bool
}

func (f *Flags) lock() func() {
	f.mu.RLock()
	return f.mu.RUnlock
}

func (f *Flags) On(name string) bool {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.on[name]
}

func (f *Flags) Enable(name string) {
	defer f.lock()()
	f.on[name] = true // want `f.on is written`
}

type policy interface{ touch(string) }

type frequency struct{ counts map[string]int }

func (f *frequency) touch(key string) {
	f.counts[key]++ // want `written`
}

type Store struct {
	mu     sync.RWMutex
	values map[string]string
	policy policy
}

func NewStore() *Store {
	return &Store{values: map[string]string{}, policy: &frequency{counts: map[string]int{}}}
}

func (s *Store) Put(key, value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values[key] = value
	s.policy.touch(key)
}

func (s *Store) Get(key string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.policy.touch(key)
	return s.values[key]
}

func (s *Store) Warm(keys []string) {
	for _, key := range keys {
		go s.Get(key)
	}
}

func bump(n *int) {
	*n++ // want `l.misses is written`
}

type Lookups struct {
	mu     sync.RWMutex
	misses int
}

func (l *Lookups) Miss(http.ResponseWriter, *http.Request) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	bump(&l.misses)
}

type shard struct {
	mu    sync.RWMutex
	items map[string]int
}

type Sharded struct{ shards [8]*shard }

func (s *Sharded) of(key string) *shard { return s.shards[len(key)%8] }

func (s *Sharded) Get(key string) int {
	sh := s.of(key)
	sh.mu.RLock()
	defer sh.mu.RUnlock()
	return sh.items[key]
}

func (s *Sharded) Set(key string, n int) {
	sh := s.of(key)
	sh.mu.RLock()
	defer sh.mu.RUnlock()
	sh.items[key] = n // want `written`
}

type counter struct {
	sync.Mutex
	n int
}

type Counters struct {
	mu     sync.RWMutex
	byName map[string]*counter
}

// The read lock guards the map, and each counter has its own lock.
func (c *Counters) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	found := c.byName[r.URL.Path]
	found.Lock()
	found.n++
	found.Unlock()
}

func (c *Counters) Add(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byName[name] = new(counter)
}

type Banner struct {
	mu      sync.RWMutex
	claimed atomic.Bool
	owner   string
}

// Only the goroutine that wins the swap writes, and readers take the write lock.
func (b *Banner) Claim(w http.ResponseWriter, r *http.Request) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.claimed.CompareAndSwap(false, true) {
		b.owner = r.RemoteAddr
	}
}

func (b *Banner) Owner() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.owner
}

type Greeter struct {
	mu      sync.RWMutex
	name    string
	buffers sync.Pool
}

// A buffer from the pool belongs to this call.
func (g *Greeter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	buf := g.buffers.Get().(*bytes.Buffer)
	defer g.buffers.Put(buf)
	buf.Reset()
	buf.WriteString(g.name)
	buf.WriteTo(w)
}
