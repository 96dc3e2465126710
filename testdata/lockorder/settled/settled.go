// Package settled adds no order of its own, so it has no cycle that its import has not.
package settled

import (
	"sync"

	"fixtures/lockorder/settled/hub"
)

var once sync.Mutex

func Start(h *hub.Hub) {
	once.Lock()
	defer once.Unlock()
	h.Open()
}
