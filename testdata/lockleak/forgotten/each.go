package forgotten

import "sync"

type reminder struct {
	mu    sync.Mutex
	muted bool
}

func (r *reminder) isMuted() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.muted
}

type Agenda struct{ reminders []*reminder }

func (a *Agenda) Mute() {
	for _, r := range a.reminders {
		r.mu.Lock() // want `a path from here leaves r.mu locked, and nothing releases it later`
		r.muted = true
	}
}

func (a *Agenda) Close() {
	for _, r := range a.reminders {
		r.mu.Lock()
	}
}
