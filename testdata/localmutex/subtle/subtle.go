package subtle

import (
	"bufio"
	"database/sql"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
)

type Note struct {
	mu   *sync.Mutex
	once sync.Once
	text string
}

// The mutex is made once.
func (n *Note) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.once.Do(func() { n.mu = new(sync.Mutex) })
	n.mu.Lock()
	defer n.mu.Unlock()
	n.text = r.URL.Path
}

type Memo struct {
	mu   *sync.Mutex
	text string
}

// Only a memo without a mutex gets one.
func (m *Memo) Write(text string) {
	if m.mu == nil {
		m.mu = new(sync.Mutex)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.text = text
}

var (
	building sync.Map
	built    int
)

// The new mutex is published, so that others can wait for this build.
func Build(name string) {
	mu := new(sync.Mutex)
	mu.Lock()
	defer mu.Unlock()
	if _, busy := building.LoadOrStore(name, mu); !busy {
		os.WriteFile(name, nil, 0o600)
	}
}

type entry struct {
	mu    sync.Mutex
	value string
}

type Cache struct {
	mu      sync.Mutex
	entries map[string]*entry
}

// The entry is locked while it is filled, and the map has its own lock.
func (c *Cache) Fill(key string, load func() string) {
	e := new(entry)
	e.mu.Lock()
	defer e.mu.Unlock()
	c.mu.Lock()
	c.entries[key] = e
	c.mu.Unlock()
	e.value = load()
}

type Striped struct {
	locks  [4]sync.Mutex
	counts [4]int
}

func (s *Striped) lock(i int) *sync.Mutex { return &s.locks[i%4] }

// The helper returns one of the lasting mutexes.
func (s *Striped) Inc(i int) {
	mu := s.lock(i)
	mu.Lock()
	defer mu.Unlock()
	s.counts[i%4]++
}

type state struct {
	sync.Mutex
	seen map[string]bool
}

type Client struct{ *state }

// Copies of a client share its state, mutex included.
func (c Client) See(name string) {
	c.Lock()
	defer c.Unlock()
	c.seen[name] = true
}

// The mutex is for the slice; the database is safe by itself.
func Names(db *sql.DB, ids []int) (names []string) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for _, id := range ids {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			db.Exec("UPDATE users SET seen = 1 WHERE id = ?", id)
			names = append(names, strconv.Itoa(id))
		})
	}
	wg.Wait()
	return names
}

func ServeNames(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, Names(db, nil)) }
}

var weights = map[string]int{"a": 1}

// The global is only read.
func Weigh(words []string) (total int) {
	var mu sync.Mutex
	for _, word := range words {
		mu.Lock()
		total += weights[word]
		mu.Unlock()
	}
	return total
}

// The mutex and the writer both belong to one connection.
func serve(conn net.Conn, lines <-chan string) {
	var mu sync.Mutex
	out := bufio.NewWriter(conn)
	for line := range lines {
		go func() {
			mu.Lock()
			defer mu.Unlock()
			out.WriteString(line)
		}()
	}
}

func Accept(l net.Listener, lines <-chan string) {
	for {
		conn, err := l.Accept()
		if err != nil {
			return
		}
		go serve(conn, lines)
	}
}

type Case struct {
	mu   sync.Mutex
	seen map[int]bool
}

// The copy is given a map of its own.
func Replay(cases []Case) {
	for _, c := range cases {
		c.seen = map[int]bool{}
		c.mu.Lock()
		c.seen[1] = true
		c.mu.Unlock()
	}
}
