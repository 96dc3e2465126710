// Package parts has an object that hands a resource to a part of itself.
package parts

import (
	"io"
	"sync"
)

type Console struct {
	mu     sync.Mutex
	device io.Writer
	screen *screen
}

func (c *Console) greet() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.device.Write([]byte("ready"))
}

type screen struct {
	mu  sync.Mutex
	out io.Writer
}

func (s *screen) Draw(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.out.Write(frame)
}

func newScreen(c *Console) *screen { return &screen{out: c.device} }

func (c *Console) Attach(device io.Writer) {
	c.device = device
	c.greet()
	c.screen = newScreen(c)
}
