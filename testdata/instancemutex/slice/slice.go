package slice

import "sync"

type Sheet struct{ rows []string }

func (s *Sheet) Append(row string) { s.rows = append(s.rows, row) }

type clerk struct {
	mu    sync.Mutex
	sheet *Sheet
}

func newClerk(sheet *Sheet) *clerk { return &clerk{sheet: sheet} }

func (c *clerk) check() {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append("checked")
}

func CheckAll(sheet *Sheet) {
	var clerks []*clerk
	for range 4 {
		clerks = append(clerks, newClerk(sheet))
	}
	for _, c := range clerks {
		go c.check()
	}
}
