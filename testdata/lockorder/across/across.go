package across

import (
	"sync"

	"fixtures/lockorder/admin"
	"fixtures/lockorder/queue"
	"fixtures/lockorder/schema"
)

type Printer struct {
	mu   sync.Mutex
	jobs queue.Queue
}

func (p *Printer) Submit() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.jobs.Push(1)
}

func (p *Printer) Print() {
	p.jobs.Each(func(int) { // want `each can end up waiting`
		p.mu.Lock()
		defer p.mu.Unlock()
	})
}

func Reindex() {
	schema.Indexes.Lock()
	defer schema.Indexes.Unlock()
	unlock := admin.LockTables() // want `Reindex takes .*Indexes before .*Tables, but .* takes .*Tables before .*Indexes`
	unlock()
}
