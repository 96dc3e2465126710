// Package spelled passes the very arguments for which its callees lock again.
package spelled

import (
	"errors"
	"io"
	"sync"
)

type Meter struct {
	mu    sync.Mutex
	total int
}

func (m *Meter) bump() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total++
}

func (m *Meter) Add(n int) {
	if n > 0 {
		m.bump()
	}
}

func (m *Meter) Switch(mode string) {
	switch mode {
	case "day", "night":
		m.bump()
	}
}

func (m *Meter) Mask(bits int) {
	if bits&2 != 0 {
		m.bump()
	}
}

func (m *Meter) List(names []string) {
	if len(names) > 0 {
		m.bump()
	}
}

func (m *Meter) Take(event any) {
	if _, ok := event.(string); ok {
		m.bump()
	}
}

func (m *Meter) Fail(err error) {
	if err != nil && errors.Is(err, io.EOF) {
		m.bump()
	}
}

func (m *Meter) ByOrder() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Add(1) // want `already locked`
}

func (m *Meter) ByCase() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Switch("night") // want `already locked`
}

func (m *Meter) ByBit() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Mask(3) // want `already locked`
}

func (m *Meter) ByLength() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.List([]string{"a"}) // want `already locked`
}

func (m *Meter) ByType() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Take("tick") // want `already locked`
}

func (m *Meter) ByError() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Fail(io.EOF) // want `already locked`
}
