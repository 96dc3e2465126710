package schema

import "sync"

var Tables, Indexes sync.Mutex

// Migrate takes Tables before Indexes.
func Migrate() {
	Tables.Lock()
	defer Tables.Unlock()
	Indexes.Lock()
	defer Indexes.Unlock()
}
