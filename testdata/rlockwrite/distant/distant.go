// Package distant writes under a read lock, several calls down.
package distant

import "sync"

type Atlas struct {
	mu          sync.RWMutex
	maps, notes map[int]string
}

func (a *Atlas) Put(page int, text string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.maps[page], a.notes[page] = text, text
}

func (a *Atlas) Note(page int) string {
	a.mu.RLock()
	defer a.mu.RUnlock()
	a.annotate(page)
	return a.notes[page]
}

func (a *Atlas) annotate(page int) {
	if page > 0 {
		a.notes[page] = "seen" // want `a.notes is written`
	}
}

// So many calls down, the condition has usually been ruled out on the way.
func (a *Atlas) Map(page int) string {
	a.mu.RLock()
	defer a.mu.RUnlock()
	a.continent(page)
	return a.maps[page]
}

func (a *Atlas) continent(page int) { a.country(page) }
func (a *Atlas) country(page int)   { a.county(page) }
func (a *Atlas) county(page int)    { a.town(page) }
func (a *Atlas) town(page int)      { a.street(page) }

func (a *Atlas) street(page int) {
	if page > 0 {
		a.maps[page] = "drawn"
	}
}
