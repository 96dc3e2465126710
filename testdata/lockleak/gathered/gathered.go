// Package gathered locks several objects, and leaves it to a deferred function to release them.
package gathered

import (
	"errors"
	"sync"
)

type Drawer struct {
	mu    sync.Mutex
	coins int
}

func (d *Drawer) Coins() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.coins
}

type Till struct{ drawers map[string]*Drawer }

func (t *Till) Empty(names []string) (err error) {
	var open []*Drawer
	defer func() {
		for i := range open {
			open[i].mu.Unlock()
		}
	}()
	for _, name := range names {
		drawer := t.drawers[name]
		open = append(open, drawer)
		drawer.mu.Lock()
		if drawer.coins < 0 {
			return errors.New("short")
		}
		drawer.coins = 0
	}
	return nil
}

func (t *Till) find(name string) *Drawer {
	drawer, ok := t.drawers[name]
	if ok {
		drawer.mu.Lock()
		return drawer
	}
	return nil
}

// Whichever drawer it comes to, the last unlock is for that one.
func (t *Till) Open(name string, coins int) error {
	drawer := t.find(name)
	if drawer == nil {
		drawer = &Drawer{}
		drawer.mu.Lock()
		t.drawers[name] = drawer
		if coins < 0 {
			drawer.mu.Unlock()
			return errors.New("short")
		}
	}
	defer drawer.mu.Unlock()
	drawer.coins += coins
	return nil
}

type Layer struct {
	mu            sync.Mutex
	below         *Layer
	sealed, floor bool
}

func (l *Layer) Seal() {
	var open []*Layer
	for at := l; at != nil; at = at.below {
		at.mu.Lock()
		if at.sealed {
			at.mu.Unlock()
			break
		}
		open = append(open, at)
		if at.floor {
			break
		}
	}
	for i := len(open) - 1; i >= 0; i-- {
		open[i].sealed = true
		open[i].mu.Unlock()
	}
}
