package services

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

type DB struct{ users map[string]string }

type repo struct {
	mu sync.Mutex
	db *DB
}

func (r *repo) save(name string) {
	r.mu.Lock() // want `each repo locks its own`
	defer r.mu.Unlock()
	r.db.users[name] = name
}

type service struct{ repo *repo }

func (s *service) register(name string) { s.repo.save(name) }

func Handler(db *DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		svc := &service{repo: &repo{db: db}}
		svc.register(r.URL.Path)
	}
}

type Server struct {
	clients map[net.Conn]bool
}

type client struct {
	mu   sync.Mutex
	srv  *Server
	conn net.Conn
}

func (c *client) serve() {
	c.mu.Lock() // want `each client locks its own`
	c.srv.clients[c.conn] = true
	c.mu.Unlock()
}

func (s *Server) Serve(l net.Listener) error {
	for {
		conn, err := l.Accept()
		if err != nil {
			return err
		}
		c := &client{srv: s, conn: conn}
		go c.serve()
	}
}

type Upload struct {
	mu   sync.Mutex
	size int
}

func TotalSize(uploads []*Upload) (total int) {
	var wg sync.WaitGroup
	for _, u := range uploads {
		wg.Go(func() {
			u.mu.Lock() // want `own`
			defer u.mu.Unlock()
			total += u.size
		})
	}
	wg.Wait()
	return total
}

type job struct {
	mu     sync.Mutex
	report *strings.Builder
}

func (j *job) run() {
	j.mu.Lock() // want `each job locks its own`
	defer j.mu.Unlock()
	j.report.WriteString("ran\n")
}

func Pool(n int) {
	jobs := make(chan *job)
	for range 4 {
		go func() {
			for j := range jobs {
				j.run()
			}
		}()
	}
	report := new(strings.Builder)
	for range n {
		jobs <- &job{report: report}
	}
}

type pageCounter struct {
	mu    sync.Mutex
	views map[string]int
}

func (p *pageCounter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock() // want `each pageCounter locks its own`
	defer p.mu.Unlock()
	p.views[r.URL.Path]++
}

func Mount(mux *http.ServeMux) {
	views := map[string]int{}
	mux.Handle("/blog/", &pageCounter{views: views})
	mux.Handle("/shop/", &pageCounter{views: views})
}

type stage struct {
	mu  sync.Mutex
	log *bytes.Buffer
}

func (s *stage) say(text string) {
	s.mu.Lock() // want `locks its own`
	defer s.mu.Unlock()
	s.log.WriteString(text)
}

type (
	fetcher struct{ stage }
	parser  struct{ stage }
)

func Pipeline() {
	var buf bytes.Buffer
	f, p := &fetcher{stage{log: &buf}}, &parser{stage{log: &buf}}
	go f.say("fetched")
	go p.say("parsed")
}

type archiver struct {
	mu  sync.Mutex
	zip *zip.Writer
}

func newArchiver(w *zip.Writer) (*archiver, error) {
	if w == nil {
		return nil, errors.New("no writer")
	}
	return &archiver{zip: w}, nil
}

func (a *archiver) add(name string) error {
	a.mu.Lock() // want `each archiver locks its own`
	defer a.mu.Unlock()
	_, err := a.zip.Create(name)
	return err
}

func Archive(w *zip.Writer, names []string) error {
	var g errgroup.Group
	for _, name := range names {
		a, err := newArchiver(w)
		if err != nil {
			return err
		}
		g.Go(func() error { return a.add(name) })
	}
	return g.Wait()
}

type Tags struct {
	locks [16]sync.Mutex
	byID  map[int]string
}

func (t *Tags) Set(id int, tag string) {
	t.locks[id%16].Lock() // want `byID`
	defer t.locks[id%16].Unlock()
	t.byID[id] = tag
}

func (t *Tags) SetAll(tags []string) {
	for id, tag := range tags {
		go t.Set(id, tag)
	}
}

type meter struct {
	mu     sync.Mutex
	totals map[string]int
}

func (m *meter) mark(name string) {
	m.mu.Lock() // want `each meter locks its own`
	defer m.mu.Unlock()
	m.totals[name]++
}

func Measure(names []string) {
	totals := map[string]int{}
	build := func() *meter { return &meter{totals: totals} }
	for _, name := range names {
		go build().mark(name)
	}
}

type lineHandler struct {
	mu    sync.Mutex
	w     *bufio.Writer
	attrs []slog.Attr
}

func (h *lineHandler) Enabled(context.Context, slog.Level) bool { return true }
func (h *lineHandler) WithGroup(string) slog.Handler            { return h }

func (h *lineHandler) clone() *lineHandler {
	return &lineHandler{w: h.w, attrs: slices.Clip(h.attrs)} // want `mutex of its own`
}

func (h *lineHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	c := h.clone()
	c.attrs = append(c.attrs, attrs...)
	return c
}

func (h *lineHandler) Handle(_ context.Context, r slog.Record) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	_, err := h.w.WriteString(r.Message)
	return err
}

type lease struct {
	mu     sync.Mutex
	active map[string]bool
	name   string
}

func (l *lease) expire() {
	l.mu.Lock() // want `each lease locks its own`
	defer l.mu.Unlock()
	delete(l.active, l.name)
}

func Grant(names []string, active map[string]bool) {
	for _, name := range names {
		l := &lease{active: active, name: name}
		time.AfterFunc(time.Minute, l.expire)
	}
}

var stats struct{ sent int }

type sender struct{ mu sync.RWMutex }

func (s *sender) send() {
	s.mu.Lock() // want `each sender locks its own`
	stats.sent++
	s.mu.Unlock()
}

func SendAll() {
	senders := make([]*sender, 3)
	for i := range senders {
		senders[i] = &sender{}
	}
	for _, s := range senders {
		go s.send()
	}
}

var audit []string

type Account struct{ sync.Mutex }

func (a *Account) Close() {
	a.Lock() // want `audit`
	defer a.Unlock()
	audit = append(audit, "closed")
}

func CloseAll(accounts []*Account) {
	for _, a := range accounts {
		go a.Close()
	}
}

type Board struct {
	mu   sync.Mutex
	pins map[string]bool
}

type pinner struct {
	mu    sync.Mutex
	board *Board
	count int
}

// The board's own lock is held as well.
func (p *pinner) pin(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.count++
	p.board.mu.Lock()
	defer p.board.mu.Unlock()
	p.board.pins[name] = true
}

func PinAll(b *Board, names []string) {
	for _, name := range names {
		go (&pinner{board: b}).pin(name)
	}
}

type filler struct {
	mu   sync.Mutex
	part []int
}

func (f *filler) fill() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.part[0] = 1
}

// The fillers have different parts of the slice.
func FillHalves(all []int) {
	go (&filler{part: all[:len(all)/2]}).fill()
	go (&filler{part: all[len(all)/2:]}).fill()
}

type syncBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (s *syncBuffer) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.buf.Write(p)
}

type tagger struct {
	mu  sync.Mutex
	out io.Writer
	n   int
}

func (t *tagger) tag() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.n++
	fmt.Fprint(t.out, t.n)
}

// The writer locks itself.
func TagAll() {
	out := new(syncBuffer)
	for range 3 {
		go (&tagger{out: out}).tag()
	}
}

type copier struct {
	mu  sync.Mutex
	out *bytes.Buffer
}

func (c *copier) copy(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.out.WriteString(text)
}

// Only one of the two copiers is made.
func CopyOne(out *bytes.Buffer, loud bool) {
	if loud {
		go (&copier{out: out}).copy("LOUD")
	} else {
		go (&copier{out: out}).copy("quiet")
	}
}

// Each attempt has ended before the next begins.
func CopyInTurn(out *bytes.Buffer) {
	for range 3 {
		done := make(chan struct{})
		c := &copier{out: out}
		go func() {
			defer close(done)
			c.copy("again")
		}()
		<-done
	}
}

type patcher struct {
	mu      sync.Mutex
	applied map[int]bool
}

func (p *patcher) apply(n int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.applied[n] = true
	return nil
}

// The callers serialise the patchers with a lock that they share.
func Patch(applied map[int]bool) {
	var turn sync.Mutex
	for n := range 3 {
		p := &patcher{applied: applied}
		go func() {
			turn.Lock()
			defer turn.Unlock()
			p.apply(n)
		}()
	}
}

type teller struct {
	mu   sync.Mutex
	cash *int
}

func (t *teller) pay() {
	t.mu.Lock() // want `each teller locks its own`
	defer t.mu.Unlock()
	*t.cash--
}

func OpenTills(cash *int) {
	var mu sync.Mutex
	for range 3 {
		t := &teller{mu: mu, cash: cash}
		go t.pay()
	}
}
