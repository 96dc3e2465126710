package literal

import "sync"

type Sheet struct{ rows []string }

func (s *Sheet) Append(row string) { s.rows = append(s.rows, row) }

type clerk struct {
	mu    sync.Mutex
	sheet *Sheet
}

func newClerk(sheet *Sheet) *clerk { return &clerk{sheet: sheet} }

func (c *clerk) review() {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append("reviewed")
}

func ReviewAll(sheet *Sheet) {
	for _, c := range []*clerk{{sheet: sheet}, {sheet: sheet}} {
		go c.review()
	}
}
