// Package partner has two functions with the opposite order, of which it runs one.
package partner

import "sync"

var index, files sync.Mutex

func Export() {
	index.Lock()
	defer index.Unlock()
	files.Lock()
	defer files.Unlock()
}

func compact() {
	index.Lock()
	defer index.Unlock()
	files.Lock()
	defer files.Unlock()
}

func Maintain() { go compact() }

func Archive() {
	files.Lock()
	defer files.Unlock()
	index.Lock() // want `Archive takes files before index, but compact takes index before files`
	defer index.Unlock()
}
