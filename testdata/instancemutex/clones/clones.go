package clones

import (
	"io"
	"maps"
	"sync"
)

type Printer struct {
	mu     sync.Mutex
	out    io.Writer
	prefix string
}

func (p *Printer) Print(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	io.WriteString(p.out, p.prefix+line)
}

func (p *Printer) With(prefix string) *Printer {
	return &Printer{out: p.out, prefix: prefix} // want `this Printer gets a mutex of its own but shares .*out with the one it is made from`
}

func (p *Printer) Indented() *Printer {
	child := *p // want `this Printer gets a mutex of its own`
	child.prefix += "\t"
	return &child
}

func NewPrinter(out io.Writer, prefix string) *Printer { return &Printer{out: out, prefix: prefix} }

func (p *Printer) Named(name string) *Printer {
	return NewPrinter(p.out, name) // want `this Printer gets a mutex of its own`
}

func (p *Printer) Quiet() Printer {
	return Printer{out: p.out} // want `this Printer gets a mutex of its own`
}

// The child writes somewhere else.
func (p *Printer) To(out io.Writer) *Printer { return &Printer{out: out, prefix: p.prefix} }

// The copy is never handed out.
func (p *Printer) Width() int {
	p.mu.Lock()
	snapshot := Printer{out: p.out, prefix: p.prefix}
	p.mu.Unlock()
	return len(snapshot.prefix)
}

type Labels struct {
	mu     sync.Mutex
	values map[string]string
}

func (l *Labels) Set(key, value string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.values[key] = value
}

func (l *Labels) Fork() *Labels {
	return &Labels{values: l.values} // want `this Labels gets a mutex of its own but shares .*values`
}

// The clone has its own map.
func (l *Labels) Clone() *Labels {
	l.mu.Lock()
	defer l.mu.Unlock()
	return &Labels{values: maps.Clone(l.values)}
}

// The map moves to the new owner, and the old one gets another.
func (l *Labels) Detach() *Labels {
	l.mu.Lock()
	defer l.mu.Unlock()
	moved := &Labels{values: l.values}
	l.values = map[string]string{}
	return moved
}

type Tracer struct {
	mu    *sync.Mutex
	out   io.Writer
	depth int
}

func (t *Tracer) Trace(line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	io.WriteString(t.out, line)
}

// The child shares the mutex along with the writer.
func (t *Tracer) Child() *Tracer {
	child := *t
	child.depth++
	return &child
}

type Catalog struct {
	mu     sync.Mutex
	prices map[string]int
}

func (c *Catalog) Set(item string, price int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.prices[item] = price
}

type Editor struct {
	mu     sync.Mutex
	prices map[string]int
}

func (e *Editor) Discount(item string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.prices[item]--
}

func (c *Catalog) Editor() *Editor {
	return &Editor{prices: c.prices} // want `mutex of its own`
}

type dialer struct{ retries int }

type Phone struct {
	mu   sync.Mutex
	line *dialer
}

// A setting is made before the extensions are.
func (p *Phone) SetRetries(retries int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.line.retries = retries
}

func (p *Phone) Extension() *Phone { return &Phone{line: p.line} }
