// Package stages uses variables without their lock in a stage when nothing else runs.
package stages

import "sync"

type Harvest struct {
	mu     sync.Mutex
	fields map[string]int
}

func (h *Harvest) Begin() { go h.work() }

func (h *Harvest) work() { h.reap(h.plan()) }

func (h *Harvest) plan() (names []string) {
	for name := range h.fields {
		names = append(names, name)
	}
	return names
}

func (h *Harvest) reap(names []string) {
	for _, name := range names {
		go func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			delete(h.fields, name)
		}()
	}
}

func Tally(words []string, report func(int)) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	counts := map[string]int{}
	count := func(word string) {
		defer wg.Done()
		mu.Lock()
		defer mu.Unlock()
		counts[word]++
	}
	if len(words) > 1 {
		for _, word := range words {
			wg.Add(1)
			go count(word)
		}
		wg.Wait()
	}
	for _, word := range words {
		go func() { report(counts[word]) }()
	}
}

type Switchboard struct {
	mu    sync.Mutex
	lines map[string]bool
}

func (s *Switchboard) setupLines(names []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range names {
		s.lines[name] = true
	}
}

// No call comes in before open.
func (s *Switchboard) Serve(names []string, calls chan string, open func(), answer func(bool)) {
	go func() {
		for name := range calls {
			answer(s.lines[name])
		}
	}()
	s.setupLines(names)
	open()
}

type Trip struct {
	mu sync.Mutex
	// legs is guarded by mu while the scouts are out.
	legs []string
}

func (t *Trip) Add(leg string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.legs = append(t.legs, leg)
}

func (t *Trip) Summary() []string { return t.legs }

type Digest struct {
	mu    sync.Mutex
	parts map[string]int
}

func NewDigest() *Digest { return &Digest{parts: map[string]int{}} }

func (d *Digest) Add(part string) { d.mu.Lock(); defer d.mu.Unlock(); d.parts[part]++ }

func (d *Digest) Has(part string) bool { d.mu.Lock(); defer d.mu.Unlock(); return d.parts[part] > 0 }

func (d *Digest) Count(part string) int { d.mu.Lock(); defer d.mu.Unlock(); return d.parts[part] }

func (d *Digest) Kinds() int { d.mu.Lock(); defer d.mu.Unlock(); return len(d.parts) }

func (d *Digest) Size() int { return len(d.parts) }

func Summarise(parts []string) *Digest {
	d := NewDigest()
	for _, part := range parts {
		d.Add(part)
	}
	return d
}

type Orchard struct {
	mu    sync.Mutex
	trees map[string]int
}

func (o *Orchard) Plant(name string) {
	go func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.trees[name]++
	}()
}

func (o *Orchard) Fell(name string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.trees, name)
}

func (o *Orchard) RestoreAll(saved []string, missing func(string)) {
	for _, name := range saved {
		if o.trees[name] == 0 {
			missing(name)
		}
	}
}

type Apiary struct {
	mu    sync.Mutex
	hives map[string]int
}

func (a *Apiary) Swarm(name string) {
	go func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.hives[name]++
	}()
}

func (a *Apiary) all() map[string]int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.hives
}

func (a *Apiary) Bees(name string) int {
	hives := a.all()
	a.mu.Lock()
	defer a.mu.Unlock()
	return hives[name]
}

type Larder struct {
	mu   sync.Mutex // protects jars
	jars map[string]int
}

func NewLarder() *Larder { return &Larder{jars: map[string]int{}} }

func (l *Larder) Stock(name string) {
	go func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.jars[name]++
	}()
}

func (l *Larder) Empty() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.jars = map[string]int{}
}

func (l *Larder) Count(name string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.jars[name]
}

// Only a Larder that NewLarder did not make has no jars.
func (l *Larder) Air() {
	if l.jars == nil {
		l.jars = map[string]int{}
	}
}

type Meadow struct {
	mu    sync.Mutex
	bales map[string]int
}

func (m *Meadow) Begin(seasons chan int) {
	go func() {
		for range seasons {
			m.season()
		}
	}()
}

// The mowers of one season may still be at work in the next.
func (m *Meadow) season() { m.mow(m.clear()) }

func (m *Meadow) clear() string {
	delete(m.bales, "last") // want `m.bales is written without Meadow.mu`
	return "next"
}

func (m *Meadow) mow(name string) {
	go func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.bales[name]++
	}()
}
