// Command locklint reports misused mutexes and distributed locks.
//
// Run it on packages, as in "locklint ./...", or as the tool of go vet.
// "locklint -help" lists its flags and commands.
package main

import (
	"context"
	"os"
	"runtime"

	"github.com/locklint/locklint/analyzers"
	"github.com/locklint/locklint/internal/cli"
	"github.com/locklint/locklint/internal/vet"
)

func main() { os.Exit(run()) }

func run() int {
	defer runtime.KeepAlive(ballast())
	if vet.Invoked(os.Args[1:]) {
		vet.Main(analyzers.Analyzer)
	}
	return cli.Main(context.Background(), os.Args[1:])
}
