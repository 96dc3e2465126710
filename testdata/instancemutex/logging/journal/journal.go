package journal

import (
	"fmt"
	"io"
)

// A Journal's maker gives it an Errors stream that is safe for concurrent use.
type Journal struct{ Errors io.Writer }

func (j *Journal) Info(line string) { j.check(line) }

func (j *Journal) check(line string) {
	if line == "" {
		fmt.Fprintln(j.Errors, "empty line")
	}
}

func (j *Journal) Warn(line string) { j.write(line) }

func (j *Journal) write(line string) { fmt.Fprintln(j.Errors, line) }
