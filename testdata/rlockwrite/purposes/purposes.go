// Package purposes has read locks that are there for something other than what is written.
package purposes

import (
	"errors"
	"io"
	"sync"
)

type lamp struct{ colour string }

func (l *lamp) paint(colour string) { l.colour = colour }

// The lock is for the list.
type Garland struct {
	mu    sync.RWMutex
	lamps []*lamp
}

func (g *Garland) Paint(colour string) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	for _, l := range g.lamps {
		l.paint(colour)
	}
}

// The lock is the tape's, which many heads share.
type Head struct {
	tapeMu *sync.RWMutex
	tape   []byte
	at     int
}

func NewHead(tapeMu *sync.RWMutex, tape []byte) *Head { return &Head{tapeMu: tapeMu, tape: tape} }

func (h *Head) Next() byte {
	h.tapeMu.RLock()
	defer h.tapeMu.RUnlock()
	h.at++
	return h.tape[h.at]
}

type wire struct {
	end io.ByteReader
	got int
}

func (w *wire) read() (byte, error) {
	w.got++
	return w.end.ReadByte()
}

// The lock keeps the wire from being taken away.
type Line struct {
	mu   sync.RWMutex
	wire *wire
}

func (l *Line) Read() error {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if l.wire == nil {
		return errors.New("cut")
	}
	_, err := l.wire.read()
	return err
}

func (l *Line) Cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wire.read()
	l.wire = nil
}

// Nothing says that sweepMu has to do with the address.
type Agent struct {
	sweepMu, jobsMu sync.RWMutex
	address         string
}

func (a *Agent) SetAddress(address string) {
	a.sweepMu.RLock()
	defer a.sweepMu.RUnlock()
	a.address = address
}

type shared struct {
	mu    sync.RWMutex
	epoch int
}

// The mutex is in a part, and other methods show that it guards the peers.
type Mesh struct {
	shared *shared
	peers  map[string]bool
	order  []string
}

func (m *Mesh) Join(name string) {
	m.shared.mu.Lock()
	defer m.shared.mu.Unlock()
	m.peers[name] = true
}

func (m *Mesh) Fail(name string) {
	m.shared.mu.RLock()
	defer m.shared.mu.RUnlock()
	delete(m.peers, name) // want `m.peers is written while m.shared.mu is only read-locked`
}

type Podium struct {
	mu     sync.RWMutex
	places []string
}

func (p *Podium) Enter(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.places = append(p.places, name)
}

// No goroutine has the first place to itself.
func (p *Podium) Crown(name string) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	p.places[0] = name // want `is written while p.mu is only read-locked`
}
