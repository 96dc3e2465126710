// Package beside writes under a read lock while it holds some other lock.
package beside

import "sync"

type Dialer struct {
	mu      sync.RWMutex
	paused  bool
	countMu sync.Mutex
	count   int
}

type Line struct {
	mu     sync.Mutex
	dialer *Dialer
}

func (d *Dialer) Pause() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.paused, d.count = true, 0
}

func (d *Dialer) Paused() bool {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.paused
}

func (l *Line) Redial() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.dialer.mu.RLock()
	defer l.dialer.mu.RUnlock()
	l.dialer.paused = false // want `l.dialer.paused is written while l.dialer.mu is only read-locked`
}

// Readers take turns at the count with a lock of its own.
func (d *Dialer) Note() {
	d.mu.RLock()
	defer d.mu.RUnlock()
	d.countMu.Lock()
	defer d.countMu.Unlock()
	d.count++
}

func (d *Dialer) Count() int {
	d.mu.RLock()
	defer d.mu.RUnlock()
	d.countMu.Lock()
	defer d.countMu.Unlock()
	return d.count
}
