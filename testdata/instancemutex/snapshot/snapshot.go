// Package snapshot makes copies to be read, and changes only the originals.
package snapshot

import "sync"

type Lap struct {
	mu     sync.Mutex
	splits []int
}

func (l *Lap) Copy() *Lap { return &Lap{splits: l.splits} }

func (l *Lap) add(i, seconds int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.splits[i] += seconds
}

type Race struct{ laps []*Lap }

func (r *Race) Time(lap, split, seconds int) { r.laps[lap].add(split, seconds) }

type Ledger struct {
	mu      sync.Mutex
	total   int
	members map[string]bool
}

func (l *Ledger) Enrol(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.members[name] = true
}

func (l *Ledger) mark() *Ledger { return &Ledger{total: l.total, members: l.members} }

func (l *Ledger) rewind(to *Ledger) { l.total = to.total }

func (l *Ledger) Try(change func() bool) {
	before := l.mark()
	if !change() {
		l.rewind(before)
	}
}

// A Claim locks its mutex and then a file, which all claims of one name share.
type Claim struct {
	mu   sync.Mutex
	file interface{ Seize() error }
}

func (c *Claim) Take() error {
	c.mu.Lock()
	if err := c.file.Seize(); err != nil {
		c.mu.Unlock()
		return err
	}
	return nil
}

func (c *Claim) Drop() { c.mu.Unlock() }

func Count(file interface{ Seize() error }) (count int) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			c := &Claim{file: file}
			if c.Take() == nil {
				count++
				c.Drop()
			}
		})
	}
	wg.Wait()
	return count
}
