// Package untyped writes under a read lock that it knows only from a fact, and so without its type.
package untyped

import "fixtures/rlockwrite/untyped/ledger"

func Count() (calls int) {
	ledger.ReadShared(func() { calls++ })
	return calls
}
