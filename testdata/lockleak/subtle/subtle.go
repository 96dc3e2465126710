package subtle

import (
	"context"
	"errors"
	"iter"
	"os"
	"sync"
)

// The loop body's deferred unlocks run when Hold returns.
func Hold(locks iter.Seq[*sync.Mutex], f func()) {
	for mu := range locks {
		mu.Lock()
		defer mu.Unlock()
	}
	f()
}

type Baton struct {
	mu   sync.Mutex
	laps int
}

// The receiver releases the lock.
func Pass(b *Baton, next chan<- *Baton) {
	b.mu.Lock()
	if b.laps == 4 {
		b.mu.Unlock()
		return
	}
	next <- b
}

func Run(batons <-chan *Baton) {
	for b := range batons {
		b.laps++
		b.mu.Unlock()
	}
}

// The caller is given the mutex that it has to unlock.
func firstFree(a, b *sync.Mutex, usable func() bool) *sync.Mutex {
	a.Lock()
	if usable() {
		return a
	}
	a.Unlock()
	b.Lock()
	return b
}

type Form struct {
	mu   sync.Mutex
	name string
}

func (f *Form) Rename(name string) error {
	f.mu.Lock()
	if name == "" {
		return errors.New("empty") // want `leaves f.mu`
	}
	if name == f.name {
		return errors.New("unchanged")
	}
	f.name = name
	f.mu.Unlock()
	return nil
}

type Turnstile struct {
	mu   sync.Mutex
	open bool
}

// Taking the lock is what these are for.
func (t *Turnstile) Freeze() { t.mu.Lock() }
func (t *Turnstile) Thaw()   { t.mu.Unlock() }

func (t *Turnstile) Open() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.open = true
}

type Journal struct {
	mu   sync.Mutex
	file *os.File
}

func (j *Journal) Write(line string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.file.WriteString(line)
}

// The lock is kept so that nothing is written while the process exits.
func (j *Journal) Abort() {
	j.mu.Lock()
	j.file.Close()
	os.Exit(1)
}

type Starter struct{ once sync.Mutex }

// The lock is never released: it marks that the work has begun.
func (s *Starter) Start(work func()) {
	if s.once.TryLock() {
		go work()
	}
}

type Crane struct {
	mu     sync.Mutex
	broken bool
}

// The release func is valid with an error too.
func (c *Crane) reserve() (func(), error) {
	c.mu.Lock()
	if c.broken {
		return c.mu.Unlock, errors.New("broken")
	}
	return c.mu.Unlock, nil
}

func (c *Crane) Lift() error {
	release, err := c.reserve()
	defer release()
	return err
}

type Dock struct {
	mu     sync.Mutex
	closed bool
}

// enter returns with the lock held, whatever the result.
func (d *Dock) enter() error {
	d.mu.Lock()
	if d.closed {
		return errors.New("closed")
	}
	return nil
}

func (d *Dock) Moor() error {
	err := d.enter()
	defer d.mu.Unlock()
	return err
}

// The goroutine releases the lock if nobody is waiting for it any more.
func LockContext(ctx context.Context, mu *sync.Mutex) error {
	got := make(chan struct{})
	go func() {
		mu.Lock()
		select {
		case got <- struct{}{}:
		case <-ctx.Done():
			mu.Unlock()
		}
	}()
	select {
	case <-got:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func WithContext(ctx context.Context, mu *sync.Mutex, f func()) error {
	if err := LockContext(ctx, mu); err != nil {
		return err
	}
	defer mu.Unlock()
	f()
	return nil
}

type Library struct {
	mu, room sync.Mutex
	readers  int
}

// The first reader takes the room, and the last one gives it back.
func (l *Library) Read(f func()) {
	l.mu.Lock()
	if l.readers++; l.readers == 1 {
		l.room.Lock()
	}
	l.mu.Unlock()
	f()
	l.mu.Lock()
	if l.readers--; l.readers == 0 {
		l.room.Unlock()
	}
	l.mu.Unlock()
}

type Editor struct {
	mu       sync.Mutex
	finish   func()
	readOnly bool
}

// The unlock is kept for Save.
func (e *Editor) Edit() {
	e.mu.Lock()
	if e.readOnly {
		e.mu.Unlock()
		return
	}
	e.finish = e.mu.Unlock
}

func (e *Editor) Save() { e.finish() }

type Modem struct {
	mu     sync.Mutex
	online bool
}

// The callback releases the lock when the call is over.
func (m *Modem) Dial(start func(done func())) {
	m.mu.Lock()
	if !m.online {
		m.mu.Unlock()
		return
	}
	start(func() { m.mu.Unlock() })
}
