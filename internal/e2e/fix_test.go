package e2e

import (
	"os"
	"strings"
	"testing"
)

const unfixed = `package a

import "sync"

type Counter struct {
	mu sync.Mutex
	n  map[string]int
}

func (c Counter) reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.n["all"] = 0
}

func (c *Counter) Add() {
	c.mu.Lock()
	defer c.mu.Lock()
	c.n["all"]++
}
`

var fixed = strings.NewReplacer("(c Counter)", "(c *Counter)", "defer c.mu.Lock", "defer c.mu.Unlock").Replace(unfixed)

func (p *project) has(name, want string) {
	p.t.Helper()
	if got := p.read(name); got != want {
		p.t.Errorf("%s is\n%q\nwant\n%q", name, got, want)
	}
}

func TestFixInEveryDriver(t *testing.T) {
	for name, fix := range map[string]func(*project) result{
		"standalone":    func(p *project) result { return p.lint("-fix", "./...") },
		"go vet":        func(p *project) result { return p.vet("-fix", "./...") },
		"go fix":        func(p *project) result { return p.run("go", "fix", "-fixtool="+locklint, "./...") },
		"golangci-lint": func(p *project) result { return p.golangci(p.exampleConfig(), "--enable-only=locklint", "--fix") },
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "-- a/a.go --\n"+unfixed+"-- b/b.go --\npackage b\n\nimport _ \"example.com/app/a\"\n")
			fix(p).exits(0)
			p.has("a/a.go", fixed)
			p.run("go", "build", "./...").exits(0)
			p.lint("./...").exits(0)
		})
	}
}

func TestFixReportsWhatRemainsAndKeepsTheFileAsSaved(t *testing.T) {
	onWindows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	p := newProject(t, "-- b/b.go --\n"+buggy("b"))
	p.write("a.go", onWindows(unfixed))
	p.must(os.Chmod(p.path("a.go"), 0o600))
	p.lint("-fix", "./...").exits(3).finds("b/b.go:9: doublelock").says("fixed 2 findings in 1 file")
	p.has("a.go", onWindows(fixed))
	if info, err := os.Stat(p.path("a.go")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode has changed: %v, %v", info, err)
	}
}

func TestDiffIsAPatch(t *testing.T) {
	p := newProject(t, "-- a/a.go --\n"+unfixed+"-- b/b.go --\n"+buggy("b"))
	r := p.lint("-fix", "-diff", "./...").exits(3).finds("b/b.go:9: doublelock")
	p.has("a/a.go", unfixed)
	p.write("fix.patch", r.stdout)
	p.run("git", "apply", "fix.patch").exits(0)
	p.has("a/a.go", fixed)
}

func TestFixLeavesDependenciesAlone(t *testing.T) {
	p := newProject(t, replaced+"-- lib/a/a.go --\n"+unfixed)
	p.lint("-fix", "lib/a").exits(3)
	p.has("lib/a/a.go", unfixed)
}
