// Package habit calls functions under a lock that they take only on paths which those callers avoid.
package habit

import "sync"

type draft struct{ lines []string }

type Diary struct {
	mu     sync.RWMutex
	lines  []string
	drafts sync.Map
	public func(string) bool
}

func (d *Diary) current() *draft {
	value, _ := d.drafts.Load("today")
	open, _ := value.(*draft)
	return open
}

func (d *Diary) note(line string) {
	if open := d.current(); open != nil {
		open.lines = append(open.lines, line)
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lines = append(d.lines, line)
}

// Amend is called with a draft open.
func (d *Diary) Amend(line string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.note(line)
}

func (d *Diary) publish(line string) {
	if _, drafted := d.drafts.Load(line); drafted {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lines = append(d.lines, line)
}

func (d *Diary) Monday(line string) { d.mu.Lock(); defer d.mu.Unlock(); d.publish(line) }

func (d *Diary) Tuesday(line string) { d.mu.Lock(); defer d.mu.Unlock(); d.publish(line) }

func (d *Diary) Wednesday(line string) { d.mu.Lock(); defer d.mu.Unlock(); d.publish(line) }

func (d *Diary) Thursday(line string) { d.mu.Lock(); defer d.mu.Unlock(); d.publish(line) }

func (d *Diary) Friday(line string) { d.mu.Lock(); defer d.mu.Unlock(); d.publish(line) }

func (d *Diary) erase(line string) {
	if _, drafted := d.drafts.Load(line); drafted {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lines = nil
}

// One such call is a slip.
func (d *Diary) Saturday(line string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.erase(line) // want `d.erase locks d.mu while it is already locked`
}

func (d *Diary) burn() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lines = nil
}

// No request is both public and a number.
func (d *Diary) Serve(request any, line string) int {
	if d.public(line) {
		d.mu.RLock()
		defer d.mu.RUnlock()
	}
	if _, isNumber := request.(int); isNumber {
		d.burn()
	}
	return len(line)
}
