// Package aside keeps locks in a list or a transaction, to release them later.
package aside

import "sync"

type File struct {
	sync.Mutex
	open bool
}

func Freeze(files []*File) (frozen []*File) {
	for _, file := range files {
		file.Lock()
		if file.open {
			frozen = append(frozen, file)
		} else {
			file.Unlock()
		}
	}
	return frozen
}

func thaw(file *File) { file.Unlock() }

func Touch(file *File) {
	file.Lock()
	file.open = true
	thaw(file)
}

type Site struct {
	mu     sync.Mutex
	live   bool
	routes map[string]int
}

type Edit interface{ Commit() }

type edit struct {
	mu     *sync.Mutex
	routes map[string]int
}

func (e *edit) Commit() {
	if e.mu != nil {
		e.mu.Unlock()
	}
}

func (s *Site) Count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.routes)
}

func (s *Site) draft() Edit {
	e := &edit{}
	if s.live {
		e.mu = &s.mu
		e.mu.Lock()
		e.routes = s.routes
	}
	return wrap(e)
}

func wrap(e Edit) Edit { return e }

var (
	cabinetMu sync.Mutex
	unstick   func() error
)

// A Drawer keeps the cabinet locked until it is shut, unless it failed to open.
type Drawer struct{ Err error }

func Pull() Drawer {
	cabinetMu.Lock()
	var d Drawer
	if d.Err = unstick(); d.Err != nil {
		cabinetMu.Unlock()
	}
	return d
}

func (d *Drawer) Shut() {
	if d.Err == nil {
		cabinetMu.Unlock()
	}
}

type Loom struct {
	mu     sync.Mutex
	thread func() error
	turns  int
}

// Thread leaves the loom to its caller, unless it fails.
func (l *Loom) Thread() error {
	l.mu.Lock()
	if err := l.thread(); err != nil {
		l.Leave()
		return err
	}
	l.turns++
	return nil
}

func (l *Loom) Leave() { l.mu.Unlock() }

type tide int

const (
	low tide = iota
	rising
	high
)

type Harbour struct {
	mu   sync.Mutex
	tide tide
}

func (h *Harbour) Turn() {
	h.mu.Lock()
	switch h.tide {
	case low:
		h.tide = rising
		h.mu.Unlock()
		return
	case rising:
		h.tide = high
		h.mu.Unlock()
		return
	case high:
		h.tide = low
		h.mu.Unlock()
		return
	}
}

func (h *Harbour) Sound(horn func()) {
	h.mu.Lock()
	switch h.tide {
	case low:
		h.mu.Unlock()
		return
	case rising:
		h.mu.Unlock()
		return
	case high:
		h.mu.Unlock()
		horn()
	}
}
