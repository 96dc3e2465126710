// Command locklint reports misused mutexes and distributed locks.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/locklint/locklint/analyzers"
)

func main() { singlechecker.Main(analyzers.Analyzer) }
