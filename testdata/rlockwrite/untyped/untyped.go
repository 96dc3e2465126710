// Package untyped writes under a read lock that it knows only from a fact, and so without its type.
package untyped

import "fixtures/rlockwrite/untyped/ledger"

type Clerk struct{ visits int }

func (c *Clerk) Visit() {
	ledger.Open()
	defer ledger.Shut()
	c.visits++
}
