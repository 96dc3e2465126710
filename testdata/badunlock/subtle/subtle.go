package subtle

import "sync"

func Finish() {
	var mu sync.Mutex
	mu.Unlock() // want `which nothing has locked`
}

type Stage struct {
	mu    sync.Mutex
	scene int
}

// Enter and Exit are a pair, which callers use around their own code.
func (s *Stage) Enter() { s.mu.Lock() }

func (s *Stage) Exit() {
	s.scene++
	s.mu.Unlock()
}

type Promise struct {
	ready sync.Mutex
	value int
}

// A promise is locked from the start until it has a value.
func NewPromise() *Promise {
	p := new(Promise)
	p.ready.Lock()
	return p
}

func (p *Promise) Keep(value int) {
	p.value = value
	p.ready.Unlock()
}

func (p *Promise) Value() int {
	p.ready.Lock()
	defer p.ready.Unlock()
	return p.value
}

type Buffer struct {
	sync.Mutex
	data []byte
}

// Callers lock the buffer, and Done releases it.
func (b *Buffer) Done() {
	b.data = nil
	b.Unlock()
}

type waiter interface{ wait() }

type Pit struct {
	mu   sync.Mutex
	cond *sync.Cond
	full bool
}

func NewPit() *Pit {
	p := new(Pit)
	p.cond = sync.NewCond(&p.mu)
	return p
}

// The only caller holds the lock.
func (p *Pit) wait() { p.cond.Wait() }

func (p *Pit) Await() {
	p.mu.Lock()
	defer p.mu.Unlock()
	var w waiter = p
	for !p.full {
		w.wait()
	}
}

type Well struct {
	mu    sync.Mutex
	cond  sync.Cond
	level int
}

func (w *Well) Init() { w.cond.L = &w.mu }

// The two names are one mutex.
func (w *Well) Draw() {
	w.cond.L.Lock()
	for w.level == 0 {
		w.cond.Wait()
	}
	w.level--
	w.mu.Unlock()
}

type inverse struct{ l sync.Locker }

// An inverse releases on Lock and takes on Unlock.
func (i inverse) Lock()   { i.l.Unlock() }
func (i inverse) Unlock() { i.l.Lock() }

func Outside(mu *sync.Mutex, f func()) {
	mu.Lock()
	defer mu.Unlock()
	free := inverse{mu}
	free.Lock()
	defer free.Unlock()
	f()
}

// Each goroutine releases the lock that the loop took for it.
func InOrder(steps []func()) {
	var turn sync.Mutex
	for _, step := range steps {
		turn.Lock()
		go func() {
			defer turn.Unlock()
			step()
		}()
	}
	turn.Lock()
	turn.Unlock()
}

// Each side releases the other's lock.
func Rally(n int, hit func()) {
	var ping, pong sync.Mutex
	pong.Lock()
	go func() {
		for range n {
			pong.Lock()
			hit()
			ping.Unlock()
		}
	}()
	for range n {
		ping.Lock()
		hit()
		pong.Unlock()
	}
}

type Lockers struct{ byName map[string]*sync.Mutex }

func (l *Lockers) get(name string) *sync.Mutex { return l.byName[name] }

// Both look-ups find the same mutex.
func (l *Lockers) With(name string, f func()) {
	l.get(name).Lock()
	defer l.get(name).Unlock()
	f()
}

type Tally struct {
	mu *sync.Mutex
	n  int
}

// The new value has the same mutex.
func (t *Tally) Reset() {
	t.mu.Lock()
	*t = Tally{mu: t.mu}
	t.mu.Unlock()
}
