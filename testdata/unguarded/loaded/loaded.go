// Package loaded fills its tables before they are shared, or only glances at their size.
package loaded

import "sync"

var (
	townsMu sync.Mutex
	towns   = map[int]string{}
)

func ReadTowns(names []string) {
	for i, name := range names {
		towns[i] = name
	}
}

func Found(id int, name string) {
	townsMu.Lock()
	defer townsMu.Unlock()
	towns[id] = name
}

func Announce(ids <-chan int, names chan<- string) {
	go func() {
		for id := range ids {
			townsMu.Lock()
			name := towns[id]
			townsMu.Unlock()
			names <- name
		}
	}()
}

// Callers hold Mu for as long as they use what Alerts returns.
var (
	Mu     sync.Mutex
	alerts []string
)

func Alerts() []string { return alerts }

func Collect(incoming <-chan string) {
	go func() {
		for alert := range incoming {
			Mu.Lock()
			alerts = append(alerts, alert)
			Mu.Unlock()
		}
	}()
}

func Dismiss() {
	Mu.Lock()
	defer Mu.Unlock()
	alerts = alerts[1:]
}

type Mirror struct {
	mu      sync.Mutex
	sources map[string]bool
}

func (m *Mirror) Follow(sources []string, pull func(string)) {
	m.list(sources)
	go func() {
		for source := range m.sources {
			pull(source)
		}
	}()
}

func (m *Mirror) list(sources []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, source := range sources {
		m.sources[source] = true
	}
}

type Docks struct {
	mu    sync.Mutex
	boats map[string]int
}

func (d *Docks) Patrol(leaving <-chan string) {
	go func() {
		for dock := range leaving {
			d.mu.Lock()
			d.boats[dock]--
			d.mu.Unlock()
		}
	}()
}

func (d *Docks) Moor(dock string) bool {
	if len(d.boats) == 0 {
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.boats[dock]++
	return true
}
