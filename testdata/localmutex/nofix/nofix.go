// Package nofix has copied receivers that a pointer cannot simply replace.
// It has no golden file, so a suggested fix fails the test.
package nofix

import "sync"

type Tally struct {
	mu     sync.Mutex
	counts map[string]int
	last   string
}

// Another package may call it on a value that has no address.
func (t Tally) Add(word string) {
	t.mu.Lock() // want `is a copy`
	defer t.mu.Unlock()
	t.counts[word]++
}

// With a pointer, the assignment would last.
func (t Tally) note(word string) {
	t.last = word
	t.mu.Lock() // want `is a copy`
	defer t.mu.Unlock()
	t.counts[t.last]++
}

func (t *Tally) remember(word string) { t.last = word }

// So would the callee's.
func (t Tally) repeat(word string) {
	t.remember(word)
	t.mu.Lock() // want `is a copy`
	defer t.mu.Unlock()
	t.counts[t.last]++
}

// The receiver is used as a value.
func (t Tally) with(word string) Tally {
	t.mu.Lock() // want `is a copy`
	defer t.mu.Unlock()
	t.counts[word]++
	return t
}

// It is called on a map element.
func (t Tally) drop(word string) {
	t.mu.Lock() // want `is a copy`
	defer t.mu.Unlock()
	delete(t.counts, word)
}

func Drop(tallies map[int]Tally) { tallies[0].drop("the") }

type boxed struct {
	mu   sync.Mutex
	seen map[int]bool
}

// The value has to satisfy an interface.
func (b boxed) see(n int) {
	b.mu.Lock() // want `is a copy`
	defer b.mu.Unlock()
	b.seen[n] = true
}

type seer interface{ see(int) }

var _ seer = boxed{}

type bound struct {
	mu   sync.Mutex
	seen map[int]bool
}

// The type has to satisfy a constraint.
func (b bound) see(n int) {
	b.mu.Lock() // want `is a copy`
	defer b.mu.Unlock()
	b.seen[n] = true
}

func seeOne[S seer](s S) { s.see(1) }

func See(seen map[int]bool) { seeOne(bound{seen: seen}) }

// It is named in a method expression.
func (t Tally) zero(word string) {
	t.mu.Lock() // want `is a copy`
	defer t.mu.Unlock()
	t.counts[word] = 0
}

var Zero = Tally.zero

type gate struct{ mu sync.Mutex }

// With a pointer here alone, unlock would leave the real mutex held.
func (g gate) lock() { g.mu.Lock() } // want `is a copy`

func (g gate) unlock() { g.mu.Unlock() }

type Park struct {
	gate gate
	cars int
}

func (p *Park) Enter() {
	p.gate.lock()
	defer p.gate.unlock()
	p.cars++
}

func (p *Park) Rush() {
	for range 3 {
		go p.Enter()
	}
}
