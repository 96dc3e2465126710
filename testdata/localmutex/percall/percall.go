package percall

import (
	"database/sql"
	"io"
	"log"
	"net/http"
	"os"
	"sync"
	"time"
)

var visits = map[string]int{}

func Visit(page string) {
	var mu sync.Mutex
	mu.Lock() // want `mu is a new mutex each time, but visits is shared, so the lock keeps nobody out`
	defer mu.Unlock()
	visits[page]++
}

type Ledger struct{ entries []int }

func (l *Ledger) Post(amount int) {
	mu := &sync.RWMutex{}
	mu.Lock() // want `mu is a new mutex each time, but l.entries is shared`
	l.entries = append(l.entries, amount)
	mu.Unlock()
}

var client *http.Client

func Client() *http.Client {
	lock := new(sync.Mutex)
	lock.Lock() // want `lock is a new mutex each time, but client is shared`
	defer lock.Unlock()
	if client == nil {
		client = &http.Client{}
	}
	return client
}

func forget(page string) { delete(visits, page) }

func Forget(page string) {
	var mu sync.Mutex
	mu.Lock() // want `mu is a new mutex each time`
	defer mu.Unlock()
	forget(page)
}

func lockFor(string) *sync.Mutex { return new(sync.Mutex) }

func Reset(page string) {
	mu := lockFor(page)
	mu.Lock() // want `mu is a new mutex each time`
	defer mu.Unlock()
	visits[page] = 0
}

func Double(page string) {
	var l sync.Locker = &sync.Mutex{}
	l.Lock() // want `is a new mutex each time`
	defer l.Unlock()
	visits[page] *= 2
}

var visitsMu sync.Mutex

func Halve(page string) {
	visitsMu := sync.Mutex{}
	visitsMu.Lock() // want `visitsMu is a new mutex each time`
	visits[page] /= 2
	visitsMu.Unlock()
}

func withLock(f func()) {
	var mu sync.Mutex
	mu.Lock() // want `mu is a new mutex each time`
	defer mu.Unlock()
	f()
}

func Bump(page string) { withLock(func() { visits[page]++ }) }

func add(mu *sync.Mutex, page string) {
	mu.Lock() // want `mu is a new mutex each time`
	defer mu.Unlock()
	visits[page]++
}

func Track(w http.ResponseWriter, r *http.Request) { add(new(sync.Mutex), r.URL.Path) }

func Append(line string) error {
	var mu sync.Mutex
	mu.Lock() // want `mu is a new mutex each time`
	defer mu.Unlock()
	old, err := os.ReadFile("visits.txt")
	if err != nil {
		return err
	}
	return os.WriteFile("visits.txt", append(old, line...), 0o600)
}

var lastSweep time.Time

func Sweep() {
	var running sync.Mutex
	if !running.TryLock() { // want `running is a new mutex each time`
		return
	}
	defer running.Unlock()
	lastSweep = time.Now()
}

func Put[K comparable, V any](m map[K]V, key K, value V) {
	var mu sync.Mutex
	mu.Lock() // want `mu is a new mutex each time, but m is shared`
	defer mu.Unlock()
	m[key] = value
}

func Seen(page string) {
	var guard struct{ sync.Mutex }
	guard.Lock() // want `is a new mutex each time`
	defer guard.Unlock()
	visits[page] = 1
}

type spinLock struct{ mu sync.Mutex }

func (s *spinLock) Lock()   { s.mu.Lock() }
func (s *spinLock) Unlock() { s.mu.Unlock() }

func Drop(page string) {
	var l spinLock
	l.Lock() // want `is a new mutex each time`
	defer l.Unlock()
	delete(visits, page)
}

func Debit(db *sql.DB, user string) error {
	var mu sync.Mutex
	mu.Lock() // want `mu is a new mutex each time`
	defer mu.Unlock()
	var balance int
	if err := db.QueryRow("SELECT balance FROM users WHERE name = ?", user).Scan(&balance); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE users SET balance = ? WHERE name = ?", balance-1, user)
	return err
}

func Count(page string) int {
	var mu sync.RWMutex
	mu.RLock() // want `mu is a new mutex each time`
	defer mu.RUnlock()
	return visits[page]
}

var writeMu sync.Mutex

func Store(page string, n int) {
	writeMu.Lock()
	defer writeMu.Unlock()
	visits[page] = n
}

type Accounts struct {
	mu    sync.Mutex
	locks map[string]*sync.Mutex
}

// The new mutex is stored, so later calls find the same one.
func (a *Accounts) Spend(name string, balance *int) {
	a.mu.Lock()
	mu := a.locks[name]
	if mu == nil {
		mu = new(sync.Mutex)
		a.locks[name] = mu
	}
	a.mu.Unlock()
	mu.Lock()
	defer mu.Unlock()
	*balance--
}

// The data is as private as the mutex.
func Sum(ns []int) (total int) {
	var mu sync.Mutex
	for _, n := range ns {
		mu.Lock()
		total += n
		mu.Unlock()
	}
	return total
}

func merge(mu *sync.Mutex, into map[string]int, page string) {
	mu.Lock()
	defer mu.Unlock()
	into[page]++
}

// The mutex is there only because merge asks for one.
func MergeOne(into map[string]int, page string) { merge(new(sync.Mutex), into, page) }

var lastError error

// The only shared write is on the way out of the program.
func Collect(steps []func() error) (done int) {
	var mu sync.Mutex
	for _, step := range steps {
		err := step()
		mu.Lock()
		if err != nil {
			lastError = err
			log.Fatal(err)
		}
		done++
		mu.Unlock()
	}
	return done
}

// Every call of the returned func shares the one mutex.
func Serialised(w io.Writer) func([]byte) {
	var mu sync.Mutex
	return func(p []byte) {
		mu.Lock()
		defer mu.Unlock()
		w.Write(p)
	}
}
