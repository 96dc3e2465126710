package inturn

import "sync"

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
