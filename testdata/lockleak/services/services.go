package services

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
)

type Hub struct {
	mu    sync.Mutex
	conns map[net.Conn]bool
}

func (h *Hub) Broadcast(messages <-chan []byte) {
	for message := range messages {
		h.mu.Lock()
		for conn := range h.conns {
			if _, err := conn.Write(message); err != nil {
				return // want `leaves h.mu`
			}
		}
		h.mu.Unlock()
	}
}

type Matcher struct {
	mu     sync.RWMutex
	banned []string
}

func (m *Matcher) Filter(words []string) (kept []string) {
next:
	for _, word := range words {
		m.mu.RLock()
		for _, banned := range m.banned {
			if word == banned {
				continue next // want `leaves m.mu`
			}
		}
		m.mu.RUnlock()
		kept = append(kept, word)
	}
	return kept
}

func (m *Matcher) Ban(word string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.banned = append(m.banned, word)
}

type Mixer struct {
	sync.Mutex
	volume int
}

func (m *Mixer) Handle(event any) error {
	m.Lock()
	switch e := event.(type) {
	case int:
		m.volume = e
	case bool:
		m.volume = 0
	default:
		return fmt.Errorf("unknown event %v", e) // want `leaves m`
	}
	m.Unlock()
	return nil
}

type Slots struct {
	mu   sync.Mutex
	free int
}

func (s *Slots) take() bool {
	s.mu.Lock()
	if s.free == 0 {
		return false // want `leaves s.mu`
	}
	s.free--
	s.mu.Unlock()
	return true
}

func (s *Slots) Use(job func()) {
	if s.take() {
		job()
	}
}

type Loader struct {
	mu   sync.Mutex
	data []byte
}

func (l *Loader) Load(read func() ([]byte, error)) ([]byte, error) {
	l.mu.Lock()
	if l.data == nil {
		l.mu.Unlock()
		data, err := read()
		l.mu.Lock()
		if err != nil {
			return nil, err // want `leaves l.mu`
		}
		l.data = data
	}
	data := l.data
	l.mu.Unlock()
	return data, nil
}

type Draft struct {
	mu   sync.Mutex
	text string
}

func (d *Draft) Edit(text string) {
	d.mu.Lock()
	held := false
	defer func() {
		if held {
			d.mu.Unlock()
		}
	}()
	if text == "" {
		return // want `leaves d.mu`
	}
	d.text = text
	held = false
	d.mu.Unlock()
}

type Door struct {
	mu   sync.Mutex
	open bool
}

func (d *Door) Toggle(force bool) {
	d.mu.Lock() // want `leaves d.mu`
	if force {
		defer d.mu.Unlock()
	}
	d.open = force || !d.open
}

type record struct {
	mu    sync.Mutex
	count int
}

type Records struct{ byName map[string]*record }

func (r *Records) locked(name string) *record {
	rec := r.byName[name]
	rec.mu.Lock()
	return rec
}

func (r *Records) Decrement(name string) bool {
	rec := r.locked(name)
	if rec.count == 0 {
		return false // want `this return leaves`
	}
	rec.count--
	rec.mu.Unlock()
	return true
}

type Printer struct {
	mu     sync.Mutex
	jammed bool
	pages  int
}

func (p *Printer) reserve() (func(), error) {
	p.mu.Lock()
	if p.jammed {
		p.mu.Unlock()
		return nil, errors.New("jammed")
	}
	return func() { p.mu.Unlock() }, nil
}

func (p *Printer) Print(pages int) error {
	release, err := p.reserve()
	if err != nil {
		return err
	}
	if pages == 0 {
		return nil // want `leaves p.mu`
	}
	p.pages += pages
	release()
	return nil
}

type Duel struct{ left, right sync.Mutex }

func (d *Duel) Fight(round func()) bool {
	d.left.Lock()
	if !d.right.TryLock() {
		return false // want `leaves d.left`
	}
	round()
	d.right.Unlock()
	d.left.Unlock()
	return true
}

type Sweeper struct {
	mu    sync.Mutex
	dirty bool
}

func (s *Sweeper) Sweep(due bool) {
	if s.mu.TryLock() && due { // want `leaves s.mu`
		s.dirty = false
		s.mu.Unlock()
	}
}

type keyed struct{ locks [8]sync.Mutex }

func (k *keyed) Lock(id int)   { k.locks[id%8].Lock() }
func (k *keyed) Unlock(id int) { k.locks[id%8].Unlock() }

func process(k *keyed, id int, step func() error) error {
	k.Lock(id)
	if err := step(); err != nil {
		return err // want `leaves`
	}
	k.Unlock(id)
	return nil
}

type shard struct {
	sync.RWMutex
	items map[string]int
}

type Sharded []*shard

func (s Sharded) of(key string) *shard { return s[len(key)%len(s)] }

func (s Sharded) Add(key string) bool {
	sh := s.of(key)
	sh.Lock()
	if _, ok := sh.items[key]; ok {
		return false // want `leaves sh`
	}
	sh.items[key] = 1
	sh.Unlock()
	return true
}

type Pump struct {
	mu    sync.Mutex
	level int
}

func (p *Pump) Start(ctx context.Context, out chan<- int) {
	go func() {
		for {
			p.mu.Lock()
			select {
			case <-ctx.Done():
				return // want `leaves p.mu`
			case out <- p.level:
			}
			p.mu.Unlock()
		}
	}()
}

func Count(root string, counts map[string]int, mu *sync.Mutex) error {
	return filepath.WalkDir(root, func(path string, d os.DirEntry, err error) error {
		mu.Lock()
		if d.IsDir() {
			return nil // want `leaves mu`
		}
		counts[path]++
		mu.Unlock()
		return nil
	})
}

type Cart struct {
	mu    sync.Mutex
	items int
}

func (c *Cart) AddAll(ns []int) {
	add := func(n int) {
		c.mu.Lock()
		if n < 0 {
			return // want `leaves c.mu`
		}
		c.items += n
		c.mu.Unlock()
	}
	for _, n := range ns {
		go add(n)
	}
}

type Oven struct {
	mu   sync.Mutex
	heat int
}

func (o *Oven) finish() {
	o.heat = 0
	o.mu.Unlock()
}

func (o *Oven) Bake(minutes int) {
	o.mu.Lock()
	if minutes == 0 {
		return // want `leaves o.mu`
	}
	o.heat = 200
	o.finish()
}

type Shed struct {
	mu    sync.Mutex
	tools int
}

func (s *Shed) Lock()   { s.mu.Lock() }
func (s *Shed) Unlock() { s.mu.Unlock() }

func (s *Shed) Borrow() bool {
	s.mu.Lock()
	if s.tools == 0 {
		return false // want `leaves s.mu`
	}
	s.tools--
	s.mu.Unlock()
	return true
}

type Lift struct {
	mu    sync.Mutex
	floor int
}

func (l *Lift) Go(floor int) error {
	l.mu.Lock()
	fail := func(why string) error {
		return errors.New(why)
	}
	if floor < 0 {
		return fail("no basement") // want `leaves l.mu`
	}
	l.floor = floor
	l.mu.Unlock()
	return nil
}

type Latch struct {
	mu    sync.Mutex
	ready bool
}

// Every jump back comes after an unlock.
func (l *Latch) Await() {
retry:
	l.mu.Lock()
	if !l.ready {
		l.mu.Unlock()
		runtime.Gosched()
		goto retry
	}
	l.mu.Unlock()
}

type Scan struct {
	mu   sync.Mutex
	rows []int
}

// The lock is let go now and then, and always retaken.
func (s *Scan) Sum() (sum int) {
	s.mu.Lock()
	for i := 0; i < len(s.rows); i++ {
		if i%100 == 99 {
			s.mu.Unlock()
			runtime.Gosched()
			s.mu.Lock()
			continue
		}
		sum += s.rows[i]
	}
	s.mu.Unlock()
	return sum
}

// The unlocks are collected, and all run at the end.
func WithAll(locks []*sync.Mutex, f func()) {
	var unlocks []func()
	defer func() {
		for _, unlock := range unlocks {
			unlock()
		}
	}()
	for _, mu := range locks {
		if mu == nil {
			continue
		}
		mu.Lock()
		unlocks = append(unlocks, mu.Unlock)
	}
	f()
}

type File struct {
	mu   sync.RWMutex
	data []byte
}

type reader struct {
	io.Reader
	unlock func()
}

func (r reader) Close() error {
	r.unlock()
	return nil
}

// Closing the reader releases the lock.
func (f *File) Open() io.ReadCloser {
	f.mu.RLock()
	if len(f.data) == 0 {
		f.mu.RUnlock()
		return io.NopCloser(strings.NewReader(""))
	}
	return reader{bytes.NewReader(f.data), f.mu.RUnlock}
}

type Throttle struct{ mu sync.Mutex }

// The timer releases the lock.
func (t *Throttle) Pass(pause time.Duration) {
	t.mu.Lock()
	if pause == 0 {
		t.mu.Unlock()
		return
	}
	time.AfterFunc(pause, t.mu.Unlock)
}

type mode int

const (
	none mode = iota
	read
	write
)

// The same mode decides the lock and the unlock.
func access(mu *sync.RWMutex, m mode, f func()) {
	switch m {
	case read:
		mu.RLock()
	case write:
		mu.Lock()
	}
	f()
	switch m {
	case read:
		mu.RUnlock()
	case write:
		mu.Unlock()
	}
}

type Cup struct {
	mu        sync.Mutex
	id, level int
}

// The second cup is locked and unlocked under the same test.
func Even(a, b *Cup) {
	if b.id < a.id {
		a, b = b, a
	}
	a.mu.Lock()
	if a != b {
		b.mu.Lock()
	}
	a.level = b.level
	if b != a {
		b.mu.Unlock()
	}
	a.mu.Unlock()
}
