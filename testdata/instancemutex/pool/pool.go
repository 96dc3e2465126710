package pool

import "sync"

type Sheet struct{ rows []string }

func (s *Sheet) Append(row string) { s.rows = append(s.rows, row) }

type clerk struct {
	mu    sync.Mutex
	sheet *Sheet
}

func newClerk(sheet *Sheet) *clerk { return &clerk{sheet: sheet} }

func (c *clerk) tally() {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append("tally")
}

type Staff struct{ clerks []*clerk }

func NewStaff(n int) *Staff {
	sheet, s := new(Sheet), &Staff{clerks: make([]*clerk, n)}
	for i := range s.clerks {
		s.clerks[i] = newClerk(sheet)
	}
	return s
}

func (s *Staff) Run() {
	for _, c := range s.clerks {
		go c.tally()
	}
}
