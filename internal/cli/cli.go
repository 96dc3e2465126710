// Package cli is the standalone command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/locklint/locklint/internal/ruledoc"
)

// The exit statuses.
const (
	exitClean      = 0
	exitIncomplete = 1
	exitUsage      = 2
	exitFindings   = 3
)

// A usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command with args, which lack the program's name, and returns its exit status.
func Main(ctx context.Context, args []string) int {
	status, err := dispatch(ctx, args)
	if err == nil {
		return status
	}
	warnf("%v", err)
	if errors.As(err, new(usageError)) {
		fmt.Fprintln(os.Stderr, "Run 'locklint -help' for usage.")
		return exitUsage
	}
	return exitIncomplete
}

func dispatch(ctx context.Context, args []string) (int, error) {
	opts, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return exitClean, printText(usage())
	case err != nil:
		return exitUsage, usageError{err}
	case opts.version:
		return exitClean, printText(fmt.Sprintf("locklint %s, built with %s\n", version(), runtime.Version()))
	}
	switch command, rest := opts.query.Patterns[0], opts.query.Patterns[1:]; command {
	case "help":
		return exitClean, printText(usage())
	case "rules":
		return exitClean, listRules(rest)
	case "explain":
		return exitClean, explain(rest)
	}
	return lint(ctx, opts)
}

func listRules(args []string) error {
	if len(args) > 0 {
		return usagef("rules takes no arguments")
	}
	var out strings.Builder
	for _, page := range ruledoc.Pages() {
		if page.IsRule {
			fmt.Fprintf(&out, "%-14s %s\n", page.Name, page.Summary())
		}
	}
	return printText(out.String())
}

func explain(args []string) error {
	if len(args) != 1 {
		return usagef("explain takes the name of one rule")
	}
	var names []string
	for _, page := range ruledoc.Pages() {
		if page.Name == args[0] {
			return printText(page.Text())
		}
		names = append(names, page.Name)
	}
	return usagef("unknown rule %q; the rules are %s", args[0], strings.Join(names, ", "))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printText(text string) error {
	_, err := io.WriteString(os.Stdout, text)
	return err
}

func warnf(format string, args ...any) { fmt.Fprintf(os.Stderr, "locklint: "+format+"\n", args...) }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
