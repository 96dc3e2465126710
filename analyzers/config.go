package analyzers

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/analysis"
)

// A Config selects rules. The zero Config runs them all.
type Config struct {
	// Enable, unless empty, names the only rules to run.
	Enable RuleNames
	// Disable names rules not to run.
	Disable RuleNames
	// LeaveNolint is for a driver that applies //nolint comments itself.
	LeaveNolint bool
}

// RegisterFlags adds -enable and -disable to flags.
func (c *Config) RegisterFlags(flags *flag.FlagSet) {
	flags.Var(&c.Enable, "enable", "run only these comma-separated `rules`")
	flags.Var(&c.Disable, "disable", "do not run these comma-separated `rules`")
}

// Runs reports whether the named rule is selected.
func (c *Config) Runs(rule string) bool {
	return (len(c.Enable) == 0 || slices.Contains(c.Enable, rule)) && !slices.Contains(c.Disable, rule)
}

// Selected returns the rules to run. To select none is an error: the run could only pass.
func (c *Config) Selected() ([]*analysis.Analyzer, error) {
	rules := slices.DeleteFunc(Rules(), func(rule *analysis.Analyzer) bool { return !c.Runs(rule.Name) })
	if len(rules) == 0 {
		return nil, errors.New("every rule is disabled")
	}
	return rules, nil
}

// RuleNames is a list of existing rules, and a flag.Value.
type RuleNames []string

func (r *RuleNames) String() string { return strings.Join(*r, ",") }

// Set adds the rules in a comma-separated list.
func (r *RuleNames) Set(list string) error {
	valid := names(Rules())
	for name := range strings.FieldsFuncSeq(list, func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
		if !slices.Contains(valid, name) {
			slices.Sort(valid)
			return fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(valid, ", "))
		}
		*r = append(*r, name)
	}
	return nil
}

func names(rules []*analysis.Analyzer) []string {
	list := make([]string, len(rules))
	for i, rule := range rules {
		list[i] = rule.Name
	}
	return list
}
