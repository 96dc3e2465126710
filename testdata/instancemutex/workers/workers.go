package workers

import (
	"net/http"
	"sync"

	"golang.org/x/sync/errgroup"
)

type Sheet struct{ rows []string }

func (s *Sheet) Append(row string) { s.rows = append(s.rows, row) }

type clerk struct {
	mu    sync.Mutex
	sheet *Sheet
}

func newClerk(sheet *Sheet) *clerk { return &clerk{sheet: sheet} }

func (c *clerk) file(row string) {
	c.mu.Lock() // want `each clerk locks its own c.mu, but they all write the same c.sheet; share one mutex`
	defer c.mu.Unlock()
	c.sheet.Append(row)
}

func FileBoth(sheet *Sheet) {
	north := &clerk{sheet: sheet}
	south := &clerk{sheet: sheet}
	go north.file("north")
	go south.file("south")
}

func (c *clerk) sign() {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append("signed")
}

func SignAll(n int) *Sheet {
	sheet := new(Sheet)
	var wg sync.WaitGroup
	for range n {
		wg.Go(newClerk(sheet).sign)
	}
	wg.Wait()
	return sheet
}

func (c *clerk) stamp() error {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append("stamped")
	return nil
}

func StampAll(sheet *Sheet, n int) error {
	var g errgroup.Group
	for range n {
		g.Go(func() error { return newClerk(sheet).stamp() })
	}
	return g.Wait()
}

func (c *clerk) note(path string) {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append(path)
}

type Office struct{ sheet *Sheet }

func (o *Office) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	newClerk(o.sheet).note(r.URL.Path)
}

func (c *clerk) start(rows <-chan string) {
	go func() {
		for row := range rows {
			c.mu.Lock() // want `each clerk locks its own c.mu`
			c.sheet.Append(row)
			c.mu.Unlock()
		}
	}()
}

func Listen(sheet *Sheet, a, b <-chan string) {
	newClerk(sheet).start(a)
	newClerk(sheet).start(b)
}

func (c *clerk) date() {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append("dated")
}

func DateTwice(sheet *Sheet) {
	go newClerk(sheet).date()
	newClerk(sheet).date()
}

type task interface{ do() }

func (c *clerk) do() {
	c.mu.Lock() // want `each clerk locks its own c.mu`
	defer c.mu.Unlock()
	c.sheet.Append("done")
}

func launch(t task) { go t.do() }

func DoAll(sheet *Sheet) {
	for range 3 {
		launch(newClerk(sheet))
	}
}

func (c *clerk) draft() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sheet.Append("draft")
}

// Each clerk has a sheet of its own.
func DraftAll(n int) {
	for range n {
		go newClerk(new(Sheet)).draft()
	}
}

// The clerks take turns.
func DraftInTurn(sheet *Sheet) {
	for range 3 {
		newClerk(sheet).draft()
	}
}

// One clerk serves all the goroutines.
func DraftTogether(sheet *Sheet) {
	c := newClerk(sheet)
	for range 3 {
		go c.draft()
	}
}

// The first clerk has finished before the second starts.
func DraftInShifts(sheet *Sheet) {
	var wg sync.WaitGroup
	wg.Go(newClerk(sheet).draft)
	wg.Wait()
	wg.Go(newClerk(sheet).draft)
	wg.Wait()
}

// Each key has a sheet of its own.
func DraftEach(sheets map[string]*Sheet) {
	for _, sheet := range sheets {
		go newClerk(sheet).draft()
	}
}
