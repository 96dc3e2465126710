package subtle

import (
	"net/http"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

type Pad struct{ lines []string }

type pen struct {
	mu  sync.Mutex
	pad *Pad
}

func (p *pen) write() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pad.lines = append(p.pad.lines, "line")
}

// Each pen in the slice has a pad of its own.
func WriteApart(n int) {
	var pens []*pen
	for range n {
		pens = append(pens, &pen{pad: new(Pad)})
	}
	for _, p := range pens {
		go p.write()
	}
}

// The pens share a pad, but one goroutine uses them in turn.
func WriteInTurn(pad *Pad) {
	pens := []*pen{{pad: pad}, {pad: pad}}
	go func() {
		for _, p := range pens {
			p.write()
		}
	}()
}

// One goroutine takes all the pens from the channel.
func WriteQueued(pad *Pad) {
	pens := make(chan *pen)
	go func() {
		for p := range pens {
			p.write()
		}
	}()
	for range 3 {
		pens <- &pen{pad: pad}
	}
}

// Each pen's pad is replaced before the pen runs.
func WriteFresh(template *Pad) {
	for range 3 {
		p := &pen{pad: template}
		p.pad = &Pad{lines: slices.Clone(template.lines)}
		go p.write()
	}
}

// A pad is made for each pen, through a variable outside the loop.
func WriteEach() {
	var pad *Pad
	for range 3 {
		pad = new(Pad)
		go (&pen{pad: pad}).write()
	}
}

// The group runs one goroutine at a time.
func WriteLimited(pad *Pad) error {
	var g errgroup.Group
	g.SetLimit(1)
	for range 3 {
		p := &pen{pad: pad}
		g.Go(func() error {
			p.write()
			return nil
		})
	}
	return g.Wait()
}

// The loop ends after it has started one pen.
func WriteFirst(pad *Pad, inks []bool) {
	for _, ink := range inks {
		if ink {
			go (&pen{pad: pad}).write()
			break
		}
	}
}

var pads = sync.Pool{New: func() any { return new(Pad) }}

// The pool gives each pen another pad.
func WritePooled(w http.ResponseWriter, r *http.Request) {
	p := &pen{pad: pads.Get().(*Pad)}
	p.write()
	pads.Put(p.pad)
}

// Each pen points to its own copy.
func WriteCopies(template Pad) {
	for range 3 {
		pad := template
		pad.lines = nil
		go (&pen{pad: &pad}).write()
	}
}

type quill struct {
	mu  sync.Locker
	pad *Pad
}

func newQuill(mu sync.Locker, pad *Pad) *quill {
	if mu == nil {
		mu = new(sync.Mutex)
	}
	return &quill{mu: mu, pad: pad}
}

func (q *quill) write() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pad.lines = append(q.pad.lines, "line")
}

// The quills are all given the one mutex.
func WriteTogether(pad *Pad) {
	var mu sync.Mutex
	quills := make([]*quill, 3)
	for i := range quills {
		quills[i] = newQuill(&mu, pad)
	}
	for _, q := range quills {
		go q.write()
	}
}

var written int

type crayon struct{ mu *sync.Mutex }

func (c *crayon) draw() {
	c.mu.Lock() // want `each crayon locks its own c.mu, but they all write the same written`
	defer c.mu.Unlock()
	written++
}

func DrawAll() {
	for range 3 {
		go (&crayon{mu: new(sync.Mutex)}).draw()
	}
}
