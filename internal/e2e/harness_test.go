// Package e2e drives the built binary as a user does, on projects in temporary directories.
//
// LOCKLINT_GOLANGCI names a golangci-lint binary that has the plugin, as built
// from .ci/golangci-lint. Without it, the golangci-lint subtests skip.
package e2e

import (
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"
)

var locklint, repository string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "locklint-e2e")
	if err != nil {
		log.Fatal(err)
	}
	if repository, err = filepath.Abs("../.."); err != nil {
		log.Fatal(err)
	}
	locklint = filepath.Join(dir, "locklint")
	if out, err := exec.Command("go", "build", "-C", repository, "-o", locklint, "./cmd/locklint").CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, out)
	}
	m.Run()
	if err := os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
}

// noteSources makes the binary's sources inputs of the tests. Otherwise go test
// would answer from its cache after they have changed.
var noteSources = sync.OnceValue(func() error {
	return filepath.WalkDir(repository, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		return err // To list a directory is to depend on the sizes and times of its files.
	})
})

// A project is a directory of Go code. A line that ends in "// want RULE" must get that finding.
type project struct {
	t   *testing.T
	dir string
	env []string
}

const defaultGoMod = "module example.com/app\n\ngo 1.27\n"

// newProject writes a txtar archive over a default go.mod.
func newProject(t *testing.T, archive string) *project {
	t.Helper()
	p := &project{t: t, dir: t.TempDir(), env: []string{"GITHUB_WORKSPACE=", "NO_COLOR=", "TERM=xterm"}}
	p.must(noteSources())
	p.write("go.mod", defaultGoMod)
	p.add(archive)
	return p
}

func (p *project) add(archive string) {
	p.t.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		p.write(file.Name, string(file.Data))
	}
}

// in returns the project as seen from another directory, with further environment variables.
func (p *project) in(dir string, env ...string) *project {
	if !filepath.IsAbs(dir) {
		dir = p.path(dir)
	}
	return &project{p.t, dir, slices.Concat(p.env, env)}
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) write(name, content string) {
	p.t.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	p.must(os.WriteFile(p.path(name), []byte(content), 0o644))
}

func (p *project) read(name string) string {
	p.t.Helper()
	content, err := os.ReadFile(p.path(name))
	p.must(err)
	return string(content)
}

func (p *project) replace(name, old, replacement string) {
	p.t.Helper()
	content := p.read(name)
	if !strings.Contains(content, old) {
		p.t.Fatalf("%s does not contain %q", name, old)
	}
	p.write(name, strings.Replace(content, old, replacement, 1))
}

var wantComment = regexp.MustCompile(`// want (\w+)\s*$`)

// wants returns the "path:line: rule" of every want comment, in the named files or else in all.
func (p *project) wants(files ...string) (wants []string) {
	p.t.Helper()
	if len(files) == 0 {
		p.must(fs.WalkDir(os.DirFS(p.dir), ".", func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, ".go") {
				files = append(files, name)
			}
			return err
		}))
	}
	for _, name := range files {
		for i, line := range strings.Split(p.read(name), "\n") {
			if match := wantComment.FindStringSubmatch(line); match != nil {
				wants = append(wants, fmt.Sprintf("%s:%d: %s", name, i+1, match[1]))
			}
		}
	}
	return wants
}

type result struct {
	t              *testing.T
	command        string
	stdout, stderr string
	status         int
}

func (p *project) run(program string, args ...string) result {
	p.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), p.env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		p.t.Fatal(err)
	}
	return result{p.t, cmd.String(), stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (p *project) lint(args ...string) result { p.t.Helper(); return p.run(locklint, args...) }

func (p *project) vet(args ...string) result {
	p.t.Helper()
	return p.run("go", append([]string{"vet", "-vettool=" + locklint}, args...)...)
}

func (r result) failf(format string, args ...any) {
	r.t.Helper()
	r.t.Fatalf("%s\n%s\nexit status %d\n-- stdout --\n%s-- stderr --\n%s", fmt.Sprintf(format, args...), r.command, r.status, r.stdout, r.stderr)
}

func (r result) exits(status int) result {
	r.t.Helper()
	if r.status != status {
		r.failf("want exit status %d", status)
	}
	return r
}

// prints checks standard output for each text.
func (r result) prints(texts ...string) result {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.stdout, text) {
			r.failf("want %q on standard output", text)
		}
	}
	return r
}

// says checks that standard error has each text exactly once.
func (r result) says(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if strings.Count(r.stderr, text) != 1 {
			r.failf("want %q once on standard error", text)
		}
	}
}

func (r result) saysNothing() result {
	r.t.Helper()
	if r.stderr != "" {
		r.failf("want nothing on standard error")
	}
	return r
}

var findingLine = regexp.MustCompile(`(?m)^(?:\./)?(.+?:\d+)(:\d+)?: ([a-z]+): (.*)$`)

// finds checks the "path:line: rule" of every finding, in any order.
func (r result) finds(want ...string) result {
	r.t.Helper()
	var got []string
	for _, match := range findingLine.FindAllStringSubmatch(r.stdout+r.stderr, -1) {
		if !strings.HasPrefix(match[1], "locklint: ") {
			got = append(got, match[1]+": "+match[3])
		}
	}
	slices.Sort(got)
	if want = slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		r.failf("got findings %q, want %q", got, want)
	}
	return r
}

// buggy returns a package with one finding, a doublelock on line 9.
func buggy(name string) string {
	return "package " + name + `

import "sync"

type Counter struct{ mu sync.Mutex; n int }

func (c *Counter) Add() {
	c.mu.Lock()
	c.mu.Lock() // want doublelock
	c.n++
	c.mu.Unlock()
}
`
}
