package cli

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = time.Second // A short run shows nothing.
	progressInterval = 200 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// A progress keeps one line of a terminal up to date.
type progress struct {
	done, total atomic.Int64
	quit, ended chan struct{}
}

func startProgress() *progress {
	p := &progress{quit: make(chan struct{}), ended: make(chan struct{})}
	go func() {
		defer close(p.ended)
		if isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" {
			p.show()
		}
	}()
	return p
}

func (p *progress) show() {
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-time.After(wait):
			fmt.Fprint(os.Stderr, clearLine, "locklint: ", p.status())
		case <-p.quit:
			if wait != progressDelay {
				fmt.Fprint(os.Stderr, clearLine)
			}
			return
		}
	}
}

func (p *progress) status() string {
	if total := p.total.Load(); total > 0 {
		return fmt.Sprintf("analysing packages, %d%%", 100*p.done.Load()/total)
	}
	return "loading packages"
}

func (p *progress) set(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (p *progress) stop() {
	close(p.quit)
	<-p.ended
}
