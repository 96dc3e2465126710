// Package entered is handed a latch that is already held.
package entered

import "fixtures/badunlock/borrowed"

func Visit(read func() error) error {
	latch := borrowed.Enter()
	defer latch.RUnlock()
	if err := read(); err != nil {
		return err
	}
	return nil
}
