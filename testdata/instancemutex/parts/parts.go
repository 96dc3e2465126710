// Package parts gives its output to a part of its own, which is no clone.
package parts

import (
	"io"
	"sync"
)

type painter struct {
	mu  sync.Mutex
	out io.Writer
}

func (p *painter) paint(frame []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.out.Write(frame)
}

type Screen struct {
	mu      sync.Mutex
	out     io.Writer
	painter *painter
}

func (s *Screen) Show() { s.painter = &painter{out: s.out} }

func (s *Screen) Beep() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.out.Write([]byte{7})
}
