package admin

import "fixtures/lockorder/schema"

// LockTables is one package further from the mutex.
func LockTables() (unlock func()) {
	schema.Tables.Lock()
	return schema.Tables.Unlock
}
