package cycles

import "sync"

type Shop struct {
	stockMu, tillMu sync.Mutex
	stock, till     int
}

func (s *Shop) Sell() {
	s.stockMu.Lock()
	defer s.stockMu.Unlock()
	s.tillMu.Lock()
	defer s.tillMu.Unlock()
	s.stock--
	s.till++
}

func (s *Shop) Buy() {
	s.stockMu.Lock()
	defer s.stockMu.Unlock()
	s.tillMu.Lock()
	defer s.tillMu.Unlock()
	s.stock++
	s.till--
}

func (s *Shop) Refund() {
	s.tillMu.Lock()
	defer s.tillMu.Unlock()
	s.stockMu.Lock() // want `Refund takes .*tillMu before .*stockMu, but .* takes .*stockMu before .*tillMu`
	defer s.stockMu.Unlock()
	s.stock++
	s.till--
}

var red, green, blue sync.Mutex

func Yellow() {
	red.Lock()
	defer red.Unlock()
	green.Lock()
	green.Unlock()
}

func Cyan() {
	green.Lock()
	defer green.Unlock()
	blue.Lock()
	blue.Unlock()
}

func Magenta() {
	blue.Lock()
	defer blue.Unlock()
	red.Lock() // want `Magenta takes blue before red, but Yellow takes red before green and Cyan takes green before blue`
	red.Unlock()
}

type Team struct {
	mu      sync.Mutex
	players []*Player
	goals   int
}

type Player struct {
	mu    sync.Mutex
	team  *Team
	goals int
}

func (t *Team) Reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, p := range t.players {
		p.reset()
	}
}

func (p *Player) reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.goals = 0
}

func (p *Player) Score() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.goals++
	p.team.score() // want `each can end up waiting for the other`
}

func (t *Team) score() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.goals++
}

type Watcher interface{ Changed() }

type Feed struct {
	mu       sync.Mutex
	watchers []Watcher
}

func (f *Feed) Watch(w Watcher) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.watchers = append(f.watchers, w)
}

func (f *Feed) Publish() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, w := range f.watchers {
		w.Changed()
	}
}

type Reader struct {
	mu     sync.Mutex
	unread int
}

func (r *Reader) Changed() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unread++
}

func (r *Reader) Follow(f *Feed) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f.Watch(r) // want `each can end up waiting`
}

func Dine() {
	var fork, knife sync.Mutex
	go func() {
		fork.Lock()
		defer fork.Unlock()
		knife.Lock()
		knife.Unlock()
	}()
	go func() {
		knife.Lock()
		defer knife.Unlock()
		fork.Lock() // want `each can end up waiting`
		fork.Unlock()
	}()
}

type Atlas struct {
	roads, towns sync.RWMutex
}

func (a *Atlas) Pave() {
	a.towns.RLock()
	defer a.towns.RUnlock()
	a.roads.Lock()
	a.roads.Unlock()
}

func (a *Atlas) Found() {
	a.roads.RLock()
	defer a.roads.RUnlock()
	a.towns.Lock() // want `each can end up waiting`
	a.towns.Unlock()
}

type Spool struct{ queueMu, diskMu sync.Mutex }

func (s *Spool) Flush(write func()) {
	s.queueMu.Lock()
	s.diskMu.Lock()
	s.queueMu.Unlock()
	write()
	s.queueMu.Lock() // want `each can end up waiting`
	s.diskMu.Unlock()
	s.queueMu.Unlock()
}

type lru struct {
	mu      sync.Mutex
	onEvict func()
}

func (l *lru) evict() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.onEvict()
}

func (l *lru) touch() {
	l.mu.Lock()
	defer l.mu.Unlock()
}

type Files struct {
	mu     sync.Mutex
	open   int
	recent *lru
}

func NewFiles() *Files {
	f := new(Files)
	f.recent = &lru{onEvict: f.closed}
	return f
}

func (f *Files) closed() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.open--
}

func (f *Files) Open() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.recent.touch() // want `each can end up waiting`
}

func (f *Files) Trim() { f.recent.evict() }
