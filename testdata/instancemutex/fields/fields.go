package fields

import "sync"

type Sheet struct{ rows []string }

func (s *Sheet) Append(row string) { s.rows = append(s.rows, row) }

type clerk struct {
	mu    sync.Mutex
	sheet *Sheet
}

func newClerk(sheet *Sheet) *clerk { return &clerk{sheet: sheet} }

func (c *clerk) post() {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append("posted")
}

type Desk struct{ in, out *clerk }

func NewDesk(sheet *Sheet) *Desk { return &Desk{in: newClerk(sheet), out: newClerk(sheet)} }

func (d *Desk) Run() {
	go d.in.post()
	go d.out.post()
}
