// Package phases writes under a read lock while starting up, and afterwards.
package phases

import "sync"

type Radio struct {
	mu      sync.RWMutex
	presets map[string]int
	aerial  string
	station string
}

func (r *Radio) Store(name string, band int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.presets[name] = band
}

// The lock is for the presets. The aerial is set once, before anyone listens.
func (r *Radio) Connect(aerial string) int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	r.aerial = aerial
	return r.presets[aerial]
}

func (r *Radio) Tune(station string) int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	r.station = station // want `r.station is written while r.mu is only read-locked`
	return r.presets[station]
}

func (r *Radio) Station() string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.station
}

// Store shows that the presets need the write lock, whenever they change.
func (r *Radio) Stop() {
	r.mu.RLock()
	defer r.mu.RUnlock()
	clear(r.presets) // want `r.presets is written while r.mu is only read-locked`
}

type Carousel struct {
	mu     sync.RWMutex
	slides []string
	next   int
}

func (c *Carousel) Add(slide string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.slides, c.next = append(c.slides, slide), 0
}

// Show is for the projector, the sole writer of next under the read lock.
func (c *Carousel) Show() string {
	c.mu.RLock()
	defer c.mu.RUnlock()
	c.next = (c.next + 1) % len(c.slides)
	return c.slides[c.next]
}

type Dial struct {
	mu      sync.RWMutex
	setting int
}

func NewDial(saved int) *Dial {
	d := new(Dial)
	d.Restore(saved)
	return d
}

// The package calls this only on a dial that no one else has yet.
func (d *Dial) Restore(saved int) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	d.setting = saved
}

func (d *Dial) Setting() int {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.setting
}
