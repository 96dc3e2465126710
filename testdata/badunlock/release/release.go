package release

import (
	"errors"
	"sync"
	"testing"
)

var errClosed = errors.New("closed")

type Tank struct {
	mu      sync.RWMutex
	statsMu sync.Mutex
	level   int
	closed  bool
}

func (t *Tank) Fill(n int) error {
	t.mu.Lock()
	defer t.mu.Unlock() // want `releases t.mu a second time`
	if t.closed {
		t.mu.Unlock()
		return errClosed
	}
	t.level += n
	return nil
}

func (t *Tank) Drain() {
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
	}
	t.level = 0
	t.mu.Unlock() // want `Unlock releases t.mu a second time; that is a fatal error`
}

func (t *Tank) Pour(cups []int) {
	t.mu.Lock()
	for _, cup := range cups {
		t.level -= cup
		t.mu.Unlock() // want `a second time`
	}
}

func (t *Tank) closeAndUnlock() {
	t.closed = true
	t.mu.Unlock()
}

func (t *Tank) Close() {
	t.mu.Lock()
	t.closeAndUnlock()
	t.mu.Unlock() // want `a second time`
}

func (t *Tank) hold() func() {
	t.mu.Lock()
	return t.mu.Unlock
}

func (t *Tank) Vent() {
	release := t.hold()
	t.level--
	release()
	release() // want `a second time`
}

func (t *Tank) done() { t.mu.Unlock() }

func (t *Tank) Closed() bool {
	t.mu.RLock()
	closed := t.closed
	t.done() // want `in the wrong mode: it is read-locked`
	return closed
}

// The lock is retaken before the deferred unlock runs.
func (t *Tank) Settle(wait func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.level > 0 {
		t.mu.Unlock()
		wait()
		t.mu.Lock()
	}
}

// The helper releases its caller's lock, and takes it back.
func (t *Tank) unlocked(f func()) {
	t.mu.Unlock()
	defer t.mu.Lock()
	f()
}

func (t *Tank) Report(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.unlocked(f)
}

// OnceFunc makes the second call do nothing.
func (t *Tank) Sample(send func(int)) {
	t.mu.Lock()
	unlock := sync.OnceFunc(t.mu.Unlock)
	defer unlock()
	level := t.level
	unlock()
	send(level)
}

// The empty section waits for whoever holds the lock.
func (t *Tank) Sync() {
	t.mu.Lock()
	t.mu.Unlock()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// must is sure to panic after the first unlock.
func (t *Tank) Load(read func() (int, error)) {
	t.mu.Lock()
	n, err := read()
	if err != nil {
		t.mu.Unlock()
		if n > 0 {
			println("short read")
		}
		must(err)
	}
	t.level = n
	t.mu.Unlock()
}

func requireNoError(tb testing.TB, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}

// The assertion is sure to end the test after the first unlock.
func checkTank(tb testing.TB, t *Tank, probe func() error) {
	t.mu.Lock()
	if err := probe(); err != nil {
		t.mu.Unlock()
		requireNoError(tb, err)
	}
	t.mu.Unlock()
}

// The mutex is a signal, which the goroutine gives by unlocking.
func Await(work func()) {
	var finished sync.Mutex
	finished.Lock()
	go func() {
		work()
		finished.Unlock()
	}()
	finished.Lock()
}

type Line struct {
	mu    sync.Mutex
	moved *sync.Cond
	place int
}

func NewLine() *Line {
	l := new(Line)
	l.moved = sync.NewCond(&l.mu)
	return l
}

func (l *Line) Wait() {
	l.mu.Lock()
	first := l.place == 0
	l.mu.Unlock()
	if !first {
		l.moved.Wait() // want `Wait releases`
	}
}

type Board struct {
	mu     sync.RWMutex
	posted *sync.Cond
	notes  int
}

func NewBoard() *Board {
	b := new(Board)
	b.posted = sync.NewCond(b.mu.RLocker())
	return b
}

// The condition was made on the read lock.
func (b *Board) Wait() {
	b.mu.RLock()
	defer b.mu.RUnlock()
	for b.notes == 0 {
		b.posted.Wait()
	}
}

type Tally struct {
	mu sync.Mutex
	n  int
}

func (t *Tally) Reset() {
	t.mu.Lock()
	*t = Tally{}
	t.mu.Unlock() // want `t.mu`
}
