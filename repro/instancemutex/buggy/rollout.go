// Package buggy gives each child logger a new mutex, but its parent's transcript.
package buggy

import "sync"

type transcript struct {
	lines []string
}

// Logger records the steps of a rollout.
type Logger struct {
	mu     sync.Mutex
	out    *transcript
	prefix string
}

func newLogger() *Logger {
	return &Logger{out: &transcript{}}
}

// With returns a logger that puts name before each line.
func (l *Logger) With(name string) *Logger {
	// BUG: the child shares out, but not the mutex that guards it.
	return &Logger{out: l.out, prefix: l.prefix + name + ": "}
}

// Print adds a line to the transcript.
func (l *Logger) Print(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.out.lines = append(l.out.lines, l.prefix+line)
}

// Rollout runs the steps on all hosts at once and returns the transcript.
func Rollout(hosts, steps []string, run func(host, step string) string) []string {
	root := newLogger()
	var wg sync.WaitGroup
	for _, host := range hosts {
		log := root.With(host)
		wg.Go(func() {
			for _, step := range steps {
				log.Print(run(host, step))
			}
		})
	}
	wg.Wait()
	return root.out.lines
}
