package instances

import (
	"sync"
	"unsafe"
)

type Purse struct {
	mu        sync.Mutex
	id, coins int
}

func Pay(from, to *Purse) {
	from.mu.Lock()
	defer from.mu.Unlock()
	to.mu.Lock() // want `to.mu is taken while from.mu is held, and callers can give the two either way round`
	defer to.mu.Unlock()
	from.coins--
	to.coins++
}

func Trade(a, b *Purse) {
	go Pay(a, b)
	go Pay(b, a)
}

type Cell struct {
	mu sync.Mutex
	n  int
}

type Grid struct{ cells map[string]*Cell }

func (g *Grid) Move(from, to string) {
	src, dst := g.cells[from], g.cells[to]
	src.mu.Lock()
	defer src.mu.Unlock()
	dst.mu.Lock() // want `either way round`
	defer dst.mu.Unlock()
	src.n--
	dst.n++
}

// The purse with the lower id is always first.
func Swap(a, b *Purse) {
	if a.id > b.id {
		a, b = b, a
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	b.mu.Lock()
	defer b.mu.Unlock()
	a.coins, b.coins = b.coins, a.coins
}

func ordered(a, b *Purse) (*Purse, *Purse) {
	if uintptr(unsafe.Pointer(a)) < uintptr(unsafe.Pointer(b)) {
		return a, b
	}
	return b, a
}

// The helper sorts the two by address.
func Level(a, b *Purse) {
	first, second := ordered(a, b)
	first.mu.Lock()
	defer first.mu.Unlock()
	second.mu.Lock()
	defer second.mu.Unlock()
	a.coins = b.coins
}

func lockBoth(first, second *Purse) {
	first.mu.Lock()
	second.mu.Lock()
}

// Both branches put the lower id first.
func Merge(a, b *Purse) {
	if a.id < b.id {
		lockBoth(a, b)
	} else {
		lockBoth(b, a)
	}
	a.coins += b.coins
	a.mu.Unlock()
	b.mu.Unlock()
}

type Dir struct {
	mu       sync.Mutex
	children []*Dir
	size     int
}

// A directory is always locked before those in it.
func (d *Dir) Size() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	n := d.size
	for _, child := range d.children {
		n += child.Size()
	}
	return n
}
