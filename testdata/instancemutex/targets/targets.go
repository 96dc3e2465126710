package targets

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"hash"
	"io"
	"log"
	"math/rand"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
)

type scorer struct {
	mu     *sync.Mutex
	scores map[string]int
}

func (s scorer) add(name string) {
	s.mu.Lock() // want `each scorer locks its own s.mu`
	defer s.mu.Unlock()
	s.scores[name]++
}

func Score(names []string, scores map[string]int) {
	for _, name := range names {
		go scorer{mu: new(sync.Mutex), scores: scores}.add(name)
	}
}

type voter struct {
	mu    *sync.Mutex
	votes map[string]int
}

func (v *voter) cast(name string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.votes[name]++
}

// The voters share the mutex along with the map.
func Vote(names []string, votes map[string]int) {
	mu := new(sync.Mutex)
	for _, name := range names {
		go (&voter{mu: mu, votes: votes}).cast(name)
	}
}

type exporter struct {
	sync.Mutex
	out *csv.Writer
}

func (e *exporter) export(row []string) {
	e.Lock() // want `each exporter locks itself, but they all write the same e.out`
	defer e.Unlock()
	e.out.Write(row)
}

func Export(w io.Writer, rows [][]string) {
	out := csv.NewWriter(w)
	for _, row := range rows {
		e := &exporter{out: out}
		go e.export(row)
	}
}

type sink[T any] struct {
	mu   sync.Mutex
	into *[]T
}

func (s *sink[T]) put(v T) {
	s.mu.Lock() // want `each sink locks its own s.mu`
	defer s.mu.Unlock()
	*s.into = append(*s.into, v)
}

func Gather[T any](vs []T, into *[]T) {
	for _, v := range vs {
		s := &sink[T]{into: into}
		go s.put(v)
	}
}

type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock() // want `each lockedWriter locks its own l.mu`
	defer l.mu.Unlock()
	return l.w.Write(p)
}

func Capture(cmd *exec.Cmd) (string, error) {
	var buf bytes.Buffer
	cmd.Stdout = &lockedWriter{w: &buf}
	cmd.Stderr = &lockedWriter{w: &buf}
	err := cmd.Run()
	return buf.String(), err
}

type dice struct {
	mu  sync.Mutex
	rng *rand.Rand
}

func (d *dice) roll() int {
	d.mu.Lock() // want `each dice locks its own d.mu`
	defer d.mu.Unlock()
	return d.rng.Intn(6)
}

func Play(players int) {
	rng := rand.New(rand.NewSource(1))
	for range players {
		d := &dice{rng: rng}
		go d.roll()
	}
}

type digester struct {
	mu  sync.Mutex
	sum hash.Hash
}

func (d *digester) feed(p []byte) {
	d.mu.Lock() // want `each digester locks its own d.mu`
	defer d.mu.Unlock()
	d.sum.Write(p)
}

func Digest(parts [][]byte) {
	sum := sha256.New()
	for _, part := range parts {
		d := &digester{sum: sum}
		go d.feed(part)
	}
}

type crawler struct {
	mu   sync.Mutex
	seen map[string]bool
}

func (c *crawler) visit(url string) {
	c.mu.Lock() // want `each crawler locks its own c.mu`
	defer c.mu.Unlock()
	c.seen[url] = true
}

func Crawl(urls []string) {
	seen := map[string]bool{}
	for _, url := range urls {
		c := new(crawler)
		c.seen = seen
		go c.visit(url)
	}
}

type Hub struct{ online map[string]bool }

type member struct {
	mu  sync.Mutex
	hub *Hub
}

func (m *member) greet(name string) {
	m.mu.Lock() // want `each member locks its own m.mu`
	defer m.mu.Unlock()
	m.hub.online[name] = true
}

func (h *Hub) Accept(names <-chan string) {
	for name := range names {
		m := &member{hub: h}
		go m.greet(name)
	}
}

type Options struct{ Failures map[string]error }

type runner struct {
	mu   sync.Mutex
	opts Options
}

func (r *runner) fail(name string, err error) {
	r.mu.Lock() // want `each runner locks its own r.mu`
	defer r.mu.Unlock()
	r.opts.Failures[name] = err
}

func RunAll(opts Options, names []string) {
	for _, name := range names {
		r := &runner{opts: opts}
		go r.fail(name, io.EOF)
	}
}

type total struct {
	mu sync.Mutex
	n  int
}

func (t *total) inc() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.n++
}

type agent struct {
	mu     sync.Mutex
	steps  int
	total  *total
	count  *atomic.Int64
	seen   *sync.Map
	logger *log.Logger
	limits map[string]int
}

// What the agents share locks itself or is only read.
func (a *agent) step(name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.steps += a.limits[name]
	a.total.inc()
	a.count.Add(1)
	a.seen.Store(name, true)
	a.logger.Print(name)
	fmt.Fprintln(os.Stderr, "step", name)
}

func Deploy(names []string, limits map[string]int) {
	sum, count, seen := new(total), new(atomic.Int64), new(sync.Map)
	for _, name := range names {
		a := &agent{total: sum, count: count, seen: seen, logger: log.Default(), limits: limits}
		go a.step(name)
	}
}

type reporter struct {
	mu    sync.Mutex
	out   io.Writer
	lines int
}

func (r *reporter) say(line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lines++
	fmt.Fprintln(r.out, line)
}

// Standard error may be written from any goroutine.
func Say(lines []string) {
	for _, line := range lines {
		r := &reporter{out: os.Stderr}
		go r.say(line)
	}
}

type Result struct{ Users, Orders int }

type userLoader struct {
	mu   sync.Mutex
	into *Result
}

type orderLoader struct {
	mu   sync.Mutex
	into *Result
}

func (l *userLoader) load() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.into.Users++
}

func (l *orderLoader) load() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.into.Orders++
}

// Each loader has its own field of the result.
func Load(into *Result) {
	go (&userLoader{into: into}).load()
	go (&orderLoader{into: into}).load()
}
