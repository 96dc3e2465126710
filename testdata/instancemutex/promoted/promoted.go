// Package promoted names the fields of an embedded struct directly in its literals.
package promoted

import (
	"io"
	"sync"
)

type sink struct{ out io.Writer }

type Printer struct {
	sink
	mu     sync.Mutex
	prefix string
}

func (p *Printer) Print(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.out.Write([]byte(p.prefix + line))
}

func (p *Printer) With(prefix string) *Printer {
	return &Printer{out: p.out, prefix: prefix} // want `this Printer gets a mutex of its own`
}

type lockedSink struct {
	mu  *sync.Mutex
	out io.Writer
}

type Tracer struct {
	lockedSink
	prefix string
}

func (t *Tracer) Print(line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.out.Write([]byte(t.prefix + line))
}

func (t *Tracer) With(prefix string) *Tracer { return &Tracer{mu: t.mu, out: t.out, prefix: prefix} }
