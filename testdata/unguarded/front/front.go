// Package front keeps its state in a part, and locks that part in nearly every method.
package front

import "sync"

type ledger struct {
	mu     sync.Mutex
	orders map[string]int
}

type Desk struct{ ledger *ledger }

func (d *Desk) Place(id string, amount int) {
	d.ledger.mu.Lock()
	defer d.ledger.mu.Unlock()
	d.ledger.orders[id] = amount
}

func (d *Desk) Withdraw(id string) {
	d.ledger.mu.Lock()
	defer d.ledger.mu.Unlock()
	delete(d.ledger.orders, id)
}

func (d *Desk) Amount(id string) int {
	d.ledger.mu.Lock()
	defer d.ledger.mu.Unlock()
	return d.ledger.orders[id]
}

func (d *Desk) Count() int {
	d.ledger.mu.Lock()
	defer d.ledger.mu.Unlock()
	return len(d.ledger.orders)
}

func (d *Desk) Has(id string) bool {
	_, ok := d.ledger.orders[id] // want `d.ledger.orders is read without ledger.mu`
	return ok
}
