// Package unreached has second locks on paths that the callee does not take.
package unreached

import (
	"sync"
	"time"
)

type Alarms struct {
	now     time.Duration
	pending func()
}

func (a *Alarms) Set(delay time.Duration, ring func()) {
	a.pending = ring
	if delay <= a.now {
		ring()
	}
}

type Oven struct {
	mu     sync.Mutex
	alarms Alarms
	tray   *int
}

func (o *Oven) off() {
	o.mu.Lock()
	defer o.mu.Unlock()
}

func (o *Oven) Bake() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.alarms.Set(time.Hour, o.off)
}

func (o *Oven) Tray() *int {
	if o.tray != nil {
		return o.tray
	}
	o.tray = new(int)
	o.off()
	return o.tray
}

func (o *Oven) Load() {
	*o.Tray() = 0
	o.mu.Lock()
	defer o.mu.Unlock()
	*o.Tray()++
}

func (o *Oven) Unload() {
	o.mu.Lock()
	defer o.mu.Unlock()
	*o.Tray() = 0 // want `o.Tray locks o.mu while it is already locked`
}

type ticket struct{ cancel func(replaced bool) }

type Queue struct {
	mu      sync.Mutex
	tickets map[string]ticket
}

func (q *Queue) Join(name string) {
	wasReplaced := false
	cancel := func(replaced bool) {
		if replaced {
			wasReplaced = true
		}
		if !wasReplaced {
			q.leave(name)
		}
	}
	defer cancel(false)
	q.put(name, ticket{cancel})
}

func (q *Queue) put(name string, next ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if old, ok := q.tickets[name]; ok {
		old.cancel(true)
	}
	q.tickets[name] = next
}

func (q *Queue) leave(name string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.tickets, name)
}
