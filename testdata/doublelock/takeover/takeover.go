// Package takeover has a callee that takes a second lock and then releases its caller's.
package takeover

import "sync"

type Order interface {
	sync.Locker
	Ship() bool
}

type Depot struct {
	mu     sync.Mutex
	orders map[int]Order
	make   func(id int) Order
}

func (d *Depot) Receive(id int) {
	d.mu.Lock()
	if d.orders[id] != nil {
		d.mu.Unlock()
		return
	}
	d.admit(id)
}

func (d *Depot) admit(id int) {
	order := d.make(id)
	order.Lock()
	defer order.Unlock()
	d.orders[id] = order
	d.mu.Unlock()
	if order.Ship() {
		d.forget(id)
	}
}

func (d *Depot) forget(id int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.orders, id)
}
