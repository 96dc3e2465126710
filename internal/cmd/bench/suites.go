//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type bench struct {
	options
	scratch string
	dir     string // the project
}

// A suite is one comparison. Ratios are to its first command.
type suite struct {
	commands []*command
	before   preparation // may be nil
}

// A preparation comes before each timed run, and returns what to undo after it.
type preparation func(*command) (undo func(), err error)

type command struct {
	name   string
	args   []string
	env    []string
	subdir string // of the project
	// findings is the exit status that means findings, not failure.
	findings int
	// prime gives the command an untimed first run, to fill its caches.
	prime bool
	// cutOff stops the command once it is slower than the first of its suite.
	cutOff  bool
	samples []sample
}

func (b *bench) suite(ctx context.Context, name string) (*suite, error) {
	driver, phase, _ := strings.Cut(name, "-")
	known := phase == "cold" || phase == "first" || phase == "edit"
	switch {
	case name == "cold" || name == "warm":
		return b.standalone(ctx, name == "cold")
	case driver == "vet" && known:
		return b.vet(ctx, phase)
	case driver == "golangci" && known:
		return b.golangci(ctx, phase)
	}
	return nil, errors.New("there is no such comparison")
}

// inPhase prepares each run of another driver: with nothing cached, with
// compiled packages but no results (which forget sees to), or after an edit.
func (b *bench) inPhase(phase string, forget preparation, commands []*command) *suite {
	for _, c := range commands {
		c.prime = phase == "edit" || phase == "first" && c == commands[0]
	}
	before := map[string]preparation{"cold": b.emptyCache("GOCACHE", "GOLANGCI_LINT_CACHE"), "first": forget, "edit": b.editProject}
	return &suite{commands: commands, before: before[phase]}
}

// build compiles programs of this repository into the scratch directory.
func (b *bench) build(ctx context.Context, module string, packages ...string) error {
	cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{"build", "-C", module, "-o", b.scratch}, packages)...)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("building %v (run this from the top of the repository): %w", packages, err)
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.scratch, name) }

func (b *bench) standalone(ctx context.Context, cold bool) (*suite, error) {
	s := &suite{commands: []*command{
		{name: "B: SSA and a fact", args: []string{b.path("ssa"), "./..."}},
		{name: "locklint", args: []string{b.path("locklint"), "./..."}, findings: 3},
		// Cold, A compiles the project for minutes, and all that matters is whether it beats B.
		{name: "A: empty analyzer", args: []string{b.path("empty"), "./..."}, cutOff: cold, prime: !cold},
	}}
	for _, line := range b.compare {
		s.commands = append(s.commands, &command{name: line, args: []string{"sh", "-c", line}, findings: anyStatus, prime: !cold})
	}
	if cold {
		s.before = b.emptyCache("GOCACHE")
	}
	return s, b.build(ctx, ".", "./cmd/locklint", "./internal/cmd/bench/empty", "./internal/cmd/bench/ssa")
}

func (b *bench) emptyCache(variables ...string) preparation {
	return func(c *command) (func(), error) {
		dir, err := os.MkdirTemp(b.scratch, "cache")
		c.env = []string{"GOTMPDIR=" + dir} // A build that is stopped leaves its work behind.
		for _, variable := range variables {
			c.env = append(c.env, variable+"="+filepath.Join(dir, variable))
		}
		return func() { removeAll(dir) }, err
	}
}

func (b *bench) vet(ctx context.Context, phase string) (*suite, error) {
	var commands []*command
	for _, tool := range []string{"empty", "locklint"} {
		commands = append(commands, &command{name: tool, args: []string{"go", "vet", "-vettool=" + b.path(tool), "./..."}, findings: 1})
	}
	return b.inPhase(phase, b.unseenTool, commands), b.build(ctx, ".", "./cmd/locklint", "./internal/cmd/bench/empty")
}

// unseenTool changes the tool's hash, so that go vet has compiled packages in its cache but no results.
func (b *bench) unseenTool(c *command) (func(), error) {
	binary, err := os.ReadFile(b.path(c.name))
	if err != nil {
		return nil, err
	}
	return func() {}, os.WriteFile(b.path(c.name), fmt.Append(binary, time.Now().UnixNano()), 0o700)
}

const golangciConfig = `version: "2"
linters:
  default: none
  enable: [%s]
  settings: {custom: {%[1]s: {type: module}}}
`

func (b *bench) golangci(ctx context.Context, phase string) (*suite, error) {
	var commands []*command
	for _, linter := range []string{"empty", "onefact", "locklint"} {
		config := b.path(linter + ".yml")
		if err := os.WriteFile(config, fmt.Appendf(nil, golangciConfig, linter), 0o600); err != nil {
			return nil, err
		}
		commands = append(commands, &command{
			name:     linter,
			args:     []string{b.path("golangci-lint"), "run", "--allow-parallel-runners", "--config", config, "./..."},
			env:      []string{"GOLANGCI_LINT_CACHE=" + b.path(linter+"-cache")},
			findings: 1,
		})
	}
	return b.inPhase(phase, b.emptyCache("GOLANGCI_LINT_CACHE"), commands), b.build(ctx, ".ci/golangci-lint", ".")
}

// editProject adds a file to one package, which invalidates what an edit would and overwrites nothing.
func (b *bench) editProject(*command) (func(), error) {
	list := exec.Command("go", "list", "-f", "{{len .GoFiles | printf `%05d`}} {{.Name}} {{.Dir}}", cmp.Or(b.edit, "./..."))
	list.Dir = b.dir
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("choosing a package to edit: %w", err)
	}
	largest := strings.SplitN(slices.Max(strings.Split(strings.TrimSpace(string(out)), "\n")), " ", 3)
	file := filepath.Join(largest[2], "locklint_bench_edit.go")
	source := fmt.Appendf(nil, "package %s\n\nfunc init() { println(%q) }\n", largest[1], time.Now())
	return func() { removeAll(file) }, os.WriteFile(file, source, 0o644)
}
