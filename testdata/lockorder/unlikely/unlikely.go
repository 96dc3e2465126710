// Package unlikely has cycles that are too often harmless to report.
package unlikely

import "sync"

// Two readers meet, so it takes a writer at just that time.
type Atlas struct {
	index sync.RWMutex
	pages sync.Mutex
}

func (a *Atlas) Look() {
	a.index.RLock()
	defer a.index.RUnlock()
	a.pages.Lock()
	defer a.pages.Unlock()
}

func (a *Atlas) Mark() {
	a.pages.Lock()
	defer a.pages.Unlock()
	a.index.RLock()
	defer a.index.RUnlock()
}

func (a *Atlas) Rebuild() {
	a.index.Lock()
	defer a.index.Unlock()
}

// A draft and its original never swap roles.
type Essay struct {
	text, notes sync.Mutex
	words       int
}

func Publish(original, draft *Essay) {
	original.text.Lock()
	defer original.text.Unlock()
	draft.notes.Lock()
	defer draft.notes.Unlock()
}

func Compare(draft, original *Essay) {
	draft.notes.Lock()
	defer draft.notes.Unlock()
	original.text.Lock()
	defer original.text.Unlock()
}

// Tests decide when a double runs.
type fakeOven struct{ door, timer sync.Mutex }

func (o *fakeOven) Bake() {
	o.door.Lock()
	defer o.door.Unlock()
	o.timer.Lock()
	defer o.timer.Unlock()
}

func (o *fakeOven) Ring() {
	o.timer.Lock()
	defer o.timer.Unlock()
	o.door.Lock()
	defer o.door.Unlock()
}
