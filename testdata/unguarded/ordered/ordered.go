package ordered

import (
	"net/http"
	"sort"
	"sync"
)

type Meter struct {
	mu     sync.Mutex
	wg     sync.WaitGroup
	counts map[string]int
	total  int
	unit   string
}

func (m *Meter) Watch(names <-chan string) {
	m.wg.Go(func() {
		for name := range names {
			m.Add(name)
		}
	})
}

func (m *Meter) Add(name string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.counts[name]++
	m.total++
}

func (m *Meter) Remove(name string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total -= m.counts[name]
	delete(m.counts, name)
}

// Nobody else has the meter yet.
func NewMeter(unit string) *Meter {
	m := &Meter{counts: map[string]int{}, unit: unit}
	m.seed()
	return m
}

func (m *Meter) seed() { m.counts["start"], m.total = 1, 1 }

// The unit never changes.
func (m *Meter) Unit() string { return m.unit }

func (m *Meter) Mean() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.mean()
}

// Every caller holds the lock.
func (m *Meter) mean() int { return m.total / len(m.counts) }

// The name leaves locking to the caller.
func (m *Meter) CountLocked(name string) int { return m.counts[name] }

func (m *Meter) do(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

// The closures run with the lock held.
func (m *Meter) Rank(names []string) {
	m.do(func() {
		sort.Slice(names, func(i, j int) bool { return m.counts[names[i]] < m.counts[names[j]] })
	})
}

// The field is written before the goroutine starts.
func (m *Meter) Start(name string) {
	m.total = 0
	go m.Add(name)
}

// The goroutines have finished.
func (m *Meter) Final() int {
	m.wg.Wait()
	return m.total
}

// They have finished here too, so the map can be handed out.
func (m *Meter) Result() map[string]int {
	m.wg.Wait()
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.counts
}

// The starter holds the lock until its goroutines are joined.
func (m *Meter) Export(names []string, send func(int)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var wg sync.WaitGroup
	for _, name := range names {
		wg.Go(func() { send(m.counts[name]) })
	}
	wg.Wait()
}

// A meter that comes over the channel has been handed over.
func Archive(retired <-chan *Meter, save func(int)) {
	go func() {
		for m := range retired {
			save(m.total)
		}
	}()
}

// The goroutine inherits the lock.
func (m *Meter) Compact() {
	m.mu.Lock()
	go func() {
		defer m.mu.Unlock()
		clear(m.counts)
	}()
}

type Replica struct {
	mu      sync.Mutex
	applied int
}

func (r *Replica) Start(log <-chan int) { go r.follow(log) }

// The only goroutine that writes may read without the lock.
func (r *Replica) follow(log <-chan int) {
	for index := range log {
		if index <= r.applied {
			continue
		}
		r.mu.Lock()
		r.applied++
		r.mu.Unlock()
	}
}

func (r *Replica) Applied() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.applied
}

type Lazy struct {
	once sync.Once
	mu   sync.Mutex
	seen map[string]bool
}

// Every user passes the Once before it touches the map.
func (l *Lazy) init() {
	l.once.Do(func() { l.seen = map[string]bool{"": true} })
}

func (l *Lazy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.init()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seen[r.URL.Path] = true
}

func (l *Lazy) Forget(path string) {
	l.init()
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.seen, path)
}

// Options run inside the constructor.
func WithCount(name string, n int) func(*Meter) {
	return func(m *Meter) { m.counts[name] = n }
}

func Build(options ...func(*Meter)) *Meter {
	m := &Meter{counts: map[string]int{}}
	for _, option := range options {
		option(m)
	}
	return m
}

type Agenda struct {
	mu  sync.Mutex
	due []int
}

// The sort package calls these three while Sort holds the lock.
func (a *Agenda) Len() int           { return len(a.due) }
func (a *Agenda) Less(i, j int) bool { return a.due[i] < a.due[j] }
func (a *Agenda) Swap(i, j int)      { a.due[i], a.due[j] = a.due[j], a.due[i] }

func (a *Agenda) Sort() {
	a.mu.Lock()
	defer a.mu.Unlock()
	sort.Sort(a)
}

func (a *Agenda) ServeHTTP(http.ResponseWriter, *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.due = append(a.due, 1)
}

func (a *Agenda) Pop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.due = a.due[1:]
}
