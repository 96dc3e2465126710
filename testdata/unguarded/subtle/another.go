package subtle

import "sync"

// A peer's dirty set belongs to its own loop. The lock around mark is the other peer's.
type peer struct {
	mu     sync.Mutex
	queued int
	dirty  map[*peer]bool
}

func (p *peer) mark(to *peer) {
	if !p.dirty[to] {
		to.queued++
		p.dirty[to] = true
	}
}

func (p *peer) send(to *peer) {
	to.mu.Lock()
	defer to.mu.Unlock()
	p.mark(to)
}

func (p *peer) flush() {
	for to := range p.dirty {
		delete(p.dirty, to)
	}
}

func (p *peer) pump(targets <-chan *peer) {
	for to := range targets {
		p.send(to)
		p.flush()
	}
}

func (p *peer) relay(to *peer) {
	for {
		p.send(to)
	}
}

func Connect(p *peer, targets <-chan *peer) { go p.pump(targets) }

func Relay(p, to *peer) { go p.relay(to) }
