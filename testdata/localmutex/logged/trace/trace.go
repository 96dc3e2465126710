// Package trace is a logger.
package trace

import (
	"fmt"
	"os"
)

func Note(text string) { fmt.Fprintln(os.Stderr, text) }
