// Package suppress reads the comments that silence findings, and says which of them are wrong.
package suppress

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
)

const usage = "write //locklint:ignore rule[,rule] reason"

// Options describe the run.
type Options struct {
	Known   []string // the rules that a directive may name
	Enabled []string // the rules that run
	Nolint  bool     // whether //nolint counts
}

// Comments are the suppressions of one package.
type Comments struct {
	fset    *token.FileSet
	options Options
	files   map[*token.File]*fileComments
	ordered []*fileComments
	faulty  []analysis.Diagnostic
}

type fileComments struct {
	ignores []*ignore
	nolints []span
}

// An ignore is a sound directive.
type ignore struct {
	span
	pos    token.Pos
	rules  []string
	unused []string
}

// Read finds the suppressions in files. Findings in any other file are silenced.
func Read(fset *token.FileSet, files []*ast.File, options Options) *Comments {
	c := &Comments{fset: fset, options: options, files: map[*token.File]*fileComments{}}
	for _, file := range files {
		tokens := fset.File(file.FileStart)
		c.files[tokens] = c.read(tokens, file)
		c.ordered = append(c.ordered, c.files[tokens])
	}
	return c
}

func (c *Comments) read(tokens *token.File, file *ast.File) *fileComments {
	found := new(fileComments)
	lines := sync.OnceValue(func() *layout { return newLayout(tokens, file) })
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.Contains(comment.Text, "lint") {
				continue
			}
			if c.options.Nolint && isNolint(comment.Text) {
				found.nolints = append(found.nolints, lines().nolintSpan(group, comment))
			}
			d, ok := parseDirective(comment.Text)
			if !ok {
				continue
			}
			if fault := c.fault(d); fault != "" {
				c.faulty = append(c.faulty, analysis.Diagnostic{Pos: comment.Pos(), Message: fault})
				continue
			}
			enabled := slices.DeleteFunc(slices.Clone(d.rules), func(rule string) bool { return !slices.Contains(c.options.Enabled, rule) })
			found.ignores = append(found.ignores, &ignore{lines().ignoreSpan(group, comment), comment.Pos(), d.rules, enabled})
		}
	}
	return found
}

func (c *Comments) fault(d directive) string {
	if d.verb != "ignore" {
		return fmt.Sprintf("unknown directive locklint:%s; %s", d.verb, usage)
	}
	if len(d.rules) == 0 {
		return "the directive names no rule; " + usage
	}
	for _, rule := range d.rules {
		if !slices.Contains(c.options.Known, rule) {
			return fmt.Sprintf("unknown rule %q; the rules are %s", rule, strings.Join(slices.Sorted(slices.Values(c.options.Known)), ", "))
		}
	}
	if d.reason == "" {
		return "the directive gives no reason; " + usage
	}
	return ""
}

// Silence reports whether a finding of rule at pos is silenced, and counts the directives that do so as used.
func (c *Comments) Silence(rule string, pos token.Pos) bool {
	file, line := c.locate(pos)
	if file == nil {
		return true
	}
	silenced := file.nolinted(line)
	for _, ignore := range file.ignores {
		if ignore.covers(line) && slices.Contains(ignore.rules, rule) {
			ignore.unused = slices.DeleteFunc(ignore.unused, func(name string) bool { return name == rule })
			silenced = true
		}
	}
	return silenced
}

// Problems returns the directives that are faulty, and those for which Silence has had no use.
func (c *Comments) Problems() []analysis.Diagnostic {
	problems := slices.Clone(c.faulty)
	for _, file := range c.ordered {
		for _, ignore := range file.ignores {
			if len(ignore.unused) > 0 {
				problems = append(problems, analysis.Diagnostic{Pos: ignore.pos, Message: ignore.staleMessage()})
			}
		}
	}
	return slices.DeleteFunc(problems, func(d analysis.Diagnostic) bool {
		file, line := c.locate(d.Pos)
		return file.nolinted(line)
	})
}

func (i *ignore) staleMessage() string {
	remedy := "remove the directive"
	if len(i.unused) < len(i.rules) {
		remedy = "take it out of the directive"
	}
	return fmt.Sprintf("there is no %s finding here to ignore; %s", strings.Join(i.unused, " or "), remedy)
}

func (c *Comments) locate(pos token.Pos) (*fileComments, int) {
	return c.files[c.fset.File(pos)], c.fset.PositionFor(pos, false).Line
}

func (f *fileComments) nolinted(line int) bool {
	return slices.ContainsFunc(f.nolints, func(s span) bool { return s.covers(line) })
}

func (s span) covers(line int) bool { return s.first <= line && line <= s.last }
