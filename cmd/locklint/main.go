// Command locklint reports misused mutexes and distributed locks.
//
// Run it on packages, as in "locklint ./...", or as the tool of go vet.
// "locklint -help" lists its flags and commands.
package main

import (
	"context"
	"os"

	"github.com/locklint/locklint/analyzers"
	"github.com/locklint/locklint/internal/cli"
	"github.com/locklint/locklint/internal/vet"
)

func main() {
	if vet.Invoked(os.Args[1:]) {
		collectOnlyPast(vetFloor)
		vet.Main(analyzers.Analyzer)
	}
	collectOnlyPast(standaloneFloor)
	os.Exit(cli.Main(context.Background(), os.Args[1:]))
}
