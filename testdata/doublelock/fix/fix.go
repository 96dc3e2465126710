package fix

import "sync"

type Dial struct {
	mu    sync.RWMutex
	level int
}

func (d *Dial) Set(level int) {
	d.mu.Lock()
	defer d.mu.Lock() // want `d.mu is locked while it is already locked`
	d.level = level
}

func (d *Dial) Level() int {
	d.mu.RLock()
	defer d.mu.RLock() // want `d.mu is read-locked while it is already read-locked`
	return d.level
}

func (d *Dial) IsOff() bool {
	d.mu.RLock()
	defer d.mu.Lock() // want `d.mu is locked while it is already read-locked`
	return d.level == 0
}

func (d *Dial) Off() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.level = 0
}

func Under(l sync.Locker, f func()) {
	l.Lock()
	defer l.Lock() // want `l is locked while it is already locked`
	f()
}
