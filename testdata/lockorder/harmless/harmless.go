package harmless

import (
	"sync"

	"fixtures/lockorder/queue"
)

type Depot struct {
	gate, trucks, crates sync.Mutex
	broken               bool
}

func (d *Depot) Load() {
	d.gate.Lock()
	defer d.gate.Unlock()
	d.trucks.Lock()
	defer d.trucks.Unlock()
	d.crates.Lock()
	defer d.crates.Unlock()
}

// TryLock does not wait.
func (d *Depot) Inspect() bool {
	d.crates.Lock()
	defer d.crates.Unlock()
	if !d.trucks.TryLock() {
		return false
	}
	d.trucks.Unlock()
	return true
}

// The first lock is released before the second is taken.
func (d *Depot) Count() {
	d.crates.Lock()
	d.crates.Unlock()
	d.trucks.Lock()
	d.trucks.Unlock()
}

// The second lock is taken by another goroutine.
func (d *Depot) Call() {
	d.crates.Lock()
	defer d.crates.Unlock()
	go func() {
		d.trucks.Lock()
		defer d.trucks.Unlock()
	}()
}

// The reverse order occurs only on the way to a panic.
func (d *Depot) Verify() {
	d.crates.Lock()
	defer d.crates.Unlock()
	if d.broken {
		panic(d.describe())
	}
}

func (d *Depot) describe() string {
	d.trucks.Lock()
	defer d.trucks.Unlock()
	return "depot"
}

// The callee drops the lock, and retakes it in the right order.
func (d *Depot) Restack() {
	d.crates.Lock()
	defer d.crates.Unlock()
	d.callTruck()
}

func (d *Depot) callTruck() {
	d.crates.Unlock()
	d.trucks.Lock()
	d.crates.Lock()
	d.trucks.Unlock()
}

// Nobody else can reach the new depot yet.
func NewDepot() *Depot {
	d := new(Depot)
	d.crates.Lock()
	d.trucks.Lock()
	d.trucks.Unlock()
	d.crates.Unlock()
	return d
}

type Survey struct{ a, b sync.RWMutex }

// Nothing takes either write lock, so readers never wait.
func (s *Survey) Forward() {
	s.a.RLock()
	defer s.a.RUnlock()
	s.b.RLock()
	defer s.b.RUnlock()
}

func (s *Survey) Backward() {
	s.b.RLock()
	defer s.b.RUnlock()
	s.a.RLock()
	defer s.a.RUnlock()
}

type Mailer struct {
	mu           sync.Mutex
	sent, failed queue.Queue
}

// The two orders involve different queues.
func (m *Mailer) Send() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sent.Push(1)
}

func (m *Mailer) Retry() {
	m.failed.Each(func(int) {
		m.mu.Lock()
		defer m.mu.Unlock()
	})
}

type gauge struct {
	mu sync.Mutex
	n  int
}

func (g *gauge) inc() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.n++
}

type Pump struct {
	mu              sync.Mutex
	strokes, alarms gauge
}

// One gauge is locked inside the pump's lock, and the other outside it.
func (p *Pump) Stroke() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.strokes.inc()
}

func (p *Pump) Alarm() {
	p.alarms.mu.Lock()
	defer p.alarms.mu.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
}
