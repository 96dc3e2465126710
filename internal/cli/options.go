package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/locklint/locklint/analyzers"
	"github.com/locklint/locklint/internal/format"
	"github.com/locklint/locklint/internal/load"
)

type options struct {
	query                   load.Query
	rules                   analyzers.Config
	format                  string
	baseline, writeBaseline string
	fix, diff, version      bool
	cpuProfile              string
}

func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("locklint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.rules.RegisterFlags(flags)
	flags.StringVar(&o.format, "format", "text", "output `format`: text, json, sarif or github")
	flags.StringVar(&o.baseline, "baseline", "", "report only the findings that are not in this `file`")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "accept all current findings by writing them to this `file`")
	flags.StringVar(&o.query.Tags, "tags", "", "comma-separated build `tags`")
	flags.BoolVar(&o.query.Tests, "test", true, "analyse test files too")
	flags.BoolVar(&o.fix, "fix", false, "apply the suggested fixes, and report the other findings")
	flags.BoolVar(&o.diff, "diff", false, "print the suggested fixes as a patch and change nothing")
	flags.BoolVar(&o.version, "version", false, "print the version")
	flags.StringVar(&o.cpuProfile, "cpuprofile", "", "write a CPU profile to this `file`")
	return flags
}

func parseOptions(args []string) (*options, error) {
	o := new(options)
	flags := o.flags()
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	o.query.Patterns = flags.Args()
	return o, o.validate()
}

func (o *options) validate() error {
	late := slices.IndexFunc(o.query.Patterns, func(arg string) bool { return strings.HasPrefix(arg, "-") })
	switch {
	case o.version:
		return nil
	case len(o.query.Patterns) == 0:
		return errors.New("name the packages to analyse, as in 'locklint ./...'")
	case late >= 0:
		return fmt.Errorf("put %s before the packages", o.query.Patterns[late])
	case format.ByName[o.format] == nil:
		return fmt.Errorf("unknown format %q; the formats are %s", o.format, strings.Join(slices.Sorted(maps.Keys(format.ByName)), ", "))
	case o.writeBaseline != "" && (o.baseline != "" || o.fix || o.diff):
		return errors.New("-write-baseline cannot be combined with -baseline, -fix or -diff")
	case strings.HasSuffix(o.writeBaseline, ".go"):
		return fmt.Errorf("-write-baseline would overwrite the source file %s", o.writeBaseline)
	case o.diff && o.format != "text":
		return errors.New("-diff prints a patch, so it cannot be combined with -format")
	}
	_, err := o.rules.Selected()
	return err
}

func usage() string {
	var out strings.Builder
	out.WriteString(`locklint reports misused mutexes and distributed locks in Go code.

Usage:
  locklint [flags] packages     analyse packages, as in 'locklint ./...'
  locklint rules                list the rules
  locklint explain RULE         say why a rule matters, with wrong and right code
  go vet -vettool=$(which locklint) [-enable=...] [-disable=...] packages

Flags:
`)
	flags := new(options).flags()
	flags.SetOutput(&out)
	flags.PrintDefaults()
	out.WriteString(`
To silence one finding: //locklint:ignore rule[,rule] reason
Exit status: 0 clean, 3 findings, 1 could not analyse, 2 wrong usage.
`)
	return out.String()
}
