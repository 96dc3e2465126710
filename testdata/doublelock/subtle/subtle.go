package subtle

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"sync"
	"testing"
)

type Frozen struct {
	mu sync.RWMutex
	n  int
}

func (f *Frozen) N() int {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.n
}

// Nothing takes the write lock, so no reader ever waits.
func (f *Frozen) Twice() int {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return 2 * f.N()
}

type Valve struct {
	mu   sync.Mutex
	flow int
}

func (v *Valve) Adjust(by int) {
	if by > 0 {
		v.mu.Lock()
		v.flow += by
	}
	v.mu.Lock() // want `already locked`
	v.flow--
}

type Fork struct {
	mu sync.Mutex
	n  int
}

// Exactly one of the two locks is taken.
func (f *Fork) Step(early bool, prepare func()) {
	if early {
		f.mu.Lock()
	}
	prepare()
	if !early {
		f.mu.Lock()
	}
	f.n++
	f.mu.Unlock()
}

type core struct {
	mu sync.Mutex
	n  int
}

func (c *core) Size() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.n
}

type Shell struct{ core }

func (s *Shell) Grow() {
	var sized interface{ Size() int } = s
	s.mu.Lock()
	defer s.mu.Unlock()
	s.n = sized.Size() + 1 // want `already locked`
}

type Tag struct {
	mu   sync.Mutex
	name string
}

func (t *Tag) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.name
}

// The tag is printed only by its address.
func (t *Tag) Debug(width int) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return fmt.Sprintf("%*s %p", width, t.name, t)
}

// The operands of a deferred call are formatted when it runs, after the unlock.
func (t *Tag) Rename(name string) {
	defer log.Println("renamed", t)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.name = name
}

type Pile struct {
	mu sync.Mutex
	n  int
}

func (p *Pile) count(lock bool) int {
	if lock {
		p.mu.Lock()
		defer p.mu.Unlock()
	}
	return p.n
}

// The flags are opposites, so one of the two functions locks.
func (p *Pile) Count(hold bool) int {
	if hold {
		p.mu.Lock()
		defer p.mu.Unlock()
	}
	return p.count(!hold)
}

type Profile struct {
	mu   sync.Mutex
	Name string
}

// The other type has no MarshalJSON method.
func (p *Profile) MarshalJSON() ([]byte, error) {
	type plain Profile
	p.mu.Lock()
	defer p.mu.Unlock()
	return json.Marshal((*plain)(p))
}

type Lazy struct {
	mu    sync.Mutex
	once  sync.Once
	table map[int]int
}

func (l *Lazy) prepare() {
	l.once.Do(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.table = map[int]int{}
	})
}

func (l *Lazy) get(key int) int {
	l.prepare()
	return l.table[key]
}

// The Once has fired before the lock is taken.
func (l *Lazy) Inc(key int) {
	l.prepare()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.table[key] = l.get(key) + 1
}

type Spooler struct {
	mu    sync.Mutex
	tasks chan func()
	done  int
}

func (s *Spooler) submit(task func()) { s.tasks <- task }

// The task runs on the goroutine that receives it.
func (s *Spooler) Print() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.submit(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.done++
	})
}

// These calls only register the func.
func Register(ctx context.Context, tb testing.TB, mu *sync.Mutex) {
	relock := func() {
		mu.Lock()
		defer mu.Unlock()
	}
	mu.Lock()
	defer mu.Unlock()
	tb.Cleanup(relock)
	context.AfterFunc(ctx, relock)
	_ = sync.OnceFunc(relock)
}

type Scope struct {
	mu     sync.RWMutex
	parent *Scope
	vars   map[string]int
}

func (s *Scope) Child() *Scope { return &Scope{parent: s, vars: map[string]int{}} }

// The parent is another scope.
func (s *Scope) Set(name string, v int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.vars[name]; !ok && s.parent != nil {
		s.parent.Set(name, v)
		return
	}
	s.vars[name] = v
}

type Peer struct {
	mu        sync.Mutex
	all       []*Peer
	id, heard int
}

func (p *Peer) hear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard++
}

func (p *Peer) tell(other *Peer) {
	if other != p {
		other.hear()
	}
}

// tell leaves the peer itself out.
func (p *Peer) Shout() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tell(p)
}

type Group struct {
	mu      sync.Mutex
	members map[*member]bool
}

type member struct{ group *Group }

func (g *Group) Add() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.members[&member{group: g}] = true
}

func (m *member) close() {
	if m.group != nil {
		m.group.mu.Lock()
		defer m.group.mu.Unlock()
		delete(m.group.members, m)
	}
}

// Each member is detached before it is closed.
func (g *Group) Close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for m := range g.members {
		m.group = nil
		m.close()
	}
}

type Cell struct {
	mu       sync.Mutex
	value    int
	onChange func()
}

func (c *Cell) Set(value int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.value = value
	if c.onChange != nil {
		c.onChange()
	}
}

// The callback of one cell sets another.
func Linked() (source, mirror *Cell) {
	source, mirror = new(Cell), new(Cell)
	source.onChange = func() { mirror.Set(1) }
	return source, mirror
}

type Ferry struct {
	mu    sync.Mutex
	trips int
}

// The deferred Lock undoes the Unlock, and the first defer then releases it.
func (f *Ferry) Cross(sail func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.trips++
	f.mu.Unlock()
	defer f.mu.Lock()
	sail()
}

type Panel struct {
	locks [6]sync.Mutex
	n     int
}

// Each flag decides one lock, however many combinations that makes.
func (p *Panel) Set(a, b, c, d, e, f bool) {
	if a {
		p.locks[0].Lock()
		defer p.locks[0].Unlock()
	}
	if b {
		p.locks[1].Lock()
		defer p.locks[1].Unlock()
	}
	if c {
		p.locks[2].Lock()
		defer p.locks[2].Unlock()
	}
	if d {
		p.locks[3].Lock()
		defer p.locks[3].Unlock()
	}
	if e {
		p.locks[4].Lock()
		defer p.locks[4].Unlock()
	}
	if f {
		p.locks[5].Lock()
		defer p.locks[5].Unlock()
	}
	p.n++
}
