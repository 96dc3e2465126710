//go:build unix

// Command bench times locklint against baselines that stand for its peers, on any projects.
//
//	go run ./internal/cmd/bench [flags] DIR...
//
// The commands of a comparison take turns, so that a change in the machine's
// load falls on all of them. docs/performance.md explains the comparisons.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

type options struct {
	runs    int
	budget  time.Duration
	suites  string
	edit    string
	compare []string
}

func main() {
	log.SetFlags(0)
	var opts options
	flag.IntVar(&opts.runs, "runs", 3, "timed runs of each command")
	flag.DurationVar(&opts.budget, "budget", 3*time.Minute, "most time for one comparison on one project; it reports the rounds that were done by then")
	flag.StringVar(&opts.suites, "suites", "cold,warm", "comma-separated comparisons: cold, warm, vet-PHASE and golangci-PHASE on each DIR,\nwhere PHASE is cold, first or edit; scale and paths on generated projects")
	flag.StringVar(&opts.edit, "edit", "", "the `package` that gets a temporary file in the edit comparisons (default: the one with most files)")
	flag.Func("compare", "a further shell `command` for cold and warm; may be repeated", func(command string) error {
		opts.compare = append(opts.compare, command)
		return nil
	})
	flag.Parse()
	if opts.runs < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(opts, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(opts options, dirs []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	scratch, err := os.MkdirTemp("", "locklint-bench")
	if err != nil {
		return err
	}
	defer removeAll(scratch)
	b := &bench{options: opts, scratch: scratch}
	fmt.Printf("%s %s/%s, %d CPUs\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for name := range strings.SplitSeq(opts.suites, ",") {
		if err := b.compareAll(ctx, name, dirs); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *bench) compareAll(ctx context.Context, name string, dirs []string) error {
	switch {
	case name == "scale":
		return b.scale(ctx)
	case name == "paths":
		return b.paths(ctx)
	case len(dirs) == 0:
		return errors.New("name the directory of a project")
	}
	for _, b.dir = range dirs {
		s, err := b.suite(ctx, name)
		if err != nil {
			return err
		}
		if err := b.measure(ctx, filepath.Base(b.dir)+", "+name, s); err != nil {
			return err
		}
	}
	return nil
}

func removeAll(path string) {
	if err := os.RemoveAll(path); err != nil {
		log.Print(err)
	}
}
