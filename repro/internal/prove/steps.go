package prove

import (
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const deadlockPrefix = "deadlock: "

// blockedHeader matches a goroutine that only another goroutine can wake.
var blockedHeader = regexp.MustCompile(`^goroutine \d+ \[(sync\.[\w.]+|chan send|chan receive)`)

// Steps starts each step on its own goroutine, once everything started before
// has finished or is blocked. If a step is unfinished when no goroutine can run
// any more, t fails with the stacks. Slowness is thus never taken for deadlock.
//
// The steps must not wait for timer channels, which look like any other channel.
func Steps(t testing.TB, steps ...func()) {
	t.Helper()
	var finished atomic.Int64
	var blocked []goroutine
	for _, step := range steps {
		go func() {
			defer finished.Add(1)
			step()
		}()
		blocked = settle()
	}
	if finished.Load() == int64(len(steps)) {
		return
	}
	for _, g := range blocked {
		if len(g.stack) > 0 {
			t.Logf("%s%s in %s", deadlockPrefix, g.waitsIn, g.stack)
		}
	}
	t.Fatal("every goroutine is blocked, so none will ever wake")
}

type goroutine struct {
	waitsIn string
	stack   stack
}

// settle waits until all other goroutines are blocked and returns them.
func settle() []goroutine {
	buf := make([]byte, 1<<20)
	for {
		// Stack stops the world, so the dump shows a single instant.
		if blocked, all := parseBlocked(string(buf[:runtime.Stack(buf, true)])); all {
			return blocked
		}
		time.Sleep(time.Millisecond)
	}
}

func parseBlocked(dump string) (blocked []goroutine, all bool) {
	others := strings.Split(dump, "\n\n")[1:] // the caller comes first
	for _, traceback := range others {
		header := blockedHeader.FindStringSubmatch(traceback)
		if header == nil {
			return nil, false
		}
		blocked = append(blocked, goroutine{waitsIn: header[1], stack: parseStack(traceback)})
	}
	return blocked, true
}
