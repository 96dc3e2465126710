package e2e

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// golangci runs the plugin with config, and skips the test if there is no binary.
func (p *project) golangci(config string, args ...string) result {
	p.t.Helper()
	binary := os.Getenv("LOCKLINT_GOLANGCI")
	if binary == "" {
		p.t.Skip("LOCKLINT_GOLANGCI is not set")
	}
	scratch := p.in(p.t.TempDir())
	scratch.write("config.yml", config)
	flags := []string{"run", "--allow-parallel-runners", "--config", scratch.path("config.yml"), "--path-mode=abs",
		"--output.text.print-issued-lines=false", "--show-stats=false"}
	r := p.in(".", "GOLANGCI_LINT_CACHE="+scratch.path("cache")).run(binary, append(flags, args...)...)
	r.stdout = strings.ReplaceAll(r.stdout, p.dir+string(filepath.Separator), "")
	return r
}

func (p *project) exampleConfig() string { return p.in(repository).read(".golangci.example.yml") }

// agree checks that every driver reports want, in the same words and with the same evidence.
func (p *project) agree(want []string, args ...string) {
	p.t.Helper()
	standaloneStatus, otherStatus := 3, 1
	if len(want) == 0 {
		standaloneStatus, otherStatus = 0, 0
	}
	standalone := p.lint(args...).finds(want...).exits(standaloneStatus).saysNothing()

	vet := p.vet(args...).finds(want...).exits(otherStatus)
	if !slices.Equal(sortedLines(vet.stderr), sortedLines(standalone.stdout)) {
		vet.failf("go vet differs from the standalone run:\n%s", standalone.stdout)
	}

	p.t.Run("golangci-lint", func(t *testing.T) {
		p := &project{t, p.dir, p.env}
		plugin := p.golangci(p.exampleConfig(), append([]string{"--enable-only=locklint"}, args...)...).finds(want...).exits(otherStatus)
		if folded := foldEvidence(standalone.stdout); !slices.Equal(sortedLines(plugin.stdout), sortedLines(folded)) {
			plugin.failf("golangci-lint differs from the standalone run:\n%s", folded)
		}
	})
}

func sortedLines(output string) (lines []string) {
	for line := range strings.Lines(output) {
		lines = append(lines, strings.TrimPrefix(line, "./"))
	}
	slices.Sort(lines)
	return lines
}

// foldEvidence rewrites standalone output as golangci-lint should print it.
func foldEvidence(output string) string {
	var folded strings.Builder
	for lines := slices.Collect(strings.Lines(output)); len(lines) > 0; {
		folded.WriteString(strings.TrimSpace(lines[0]))
		var notes []string
		for lines = lines[1:]; len(lines) > 0 && strings.Contains(lines[0], ": \t"); lines = lines[1:] {
			place, note, _ := strings.Cut(strings.TrimSpace(lines[0]), ": \t")
			notes = append(notes, path.Base(place[:strings.LastIndex(place, ":")])+": "+note)
		}
		if len(notes) > 0 {
			folded.WriteString(" [" + strings.Join(notes, "; ") + "]")
		}
		folded.WriteString(" (locklint)\n")
	}
	return folded.String()
}

// In layered, each finding depends on code that the pattern ./app does not name.
const layered = `
-- go.mod --
module example.com/app

go 1.27

require example.com/lib v1.0.0

replace example.com/lib => ./lib
-- lib/go.mod --
module example.com/lib

go 1.27
-- lib/gate/gate.go --
package gate

import (
	"os"
	"sync"
)

var Log = os.Stderr

type Gate struct{ mu sync.Mutex }

func (g *Gate) Enter() { g.mu.Lock() }
func (g *Gate) Leave() { g.mu.Unlock() }
-- lib/session/session.go --
// Package session takes no lock itself: it wraps a package that does.
package session

import "example.com/lib/gate"

type Session struct{ gate gate.Gate }

func (s *Session) Begin() { s.gate.Enter() }
func (s *Session) End()   { s.gate.Leave() }
-- lib/recent/recent.go --
// Package recent is a plain container in which even a read writes.
package recent

type List struct{ hits map[string]int }

func (l *List) Get(key string) int { l.hits[key]++; return l.hits[key] }
func (l *List) Put(key string)     { l.hits[key] = 0 }
-- store/store.go --
package store

import "sync"

type Store struct {
	Mu   sync.Mutex
	size int
}

func (s *Store) Size() int {
	s.Mu.Lock()
	defer s.Mu.Unlock()
	return s.size
}
-- app/app.go --
package app

import (
	"sync"

	"example.com/app/store"
	"example.com/lib/recent"
	"example.com/lib/session"
)

func OutsideThePattern(s *store.Store) int {
	s.Mu.Lock()
	defer s.Mu.Unlock()
	return s.Size() // want doublelock
}

func InAnotherModule(s *session.Session) {
	s.Begin()
	s.Begin() // want doublelock
	s.End()
}

type Cache struct {
	mu   sync.RWMutex
	list *recent.List
}

func (c *Cache) Put(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.list.Put(key)
}

func (c *Cache) Get(key string) int {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.list.Get(key) // want rlockwrite
}
`

func TestDriversAgreeAcrossPackagesAndModules(t *testing.T) {
	p := newProject(t, layered)
	p.agree(p.wants(), "./app")
}

func TestDriversAgreeOnTheReproductions(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a Redis client")
	}
	p := newProject(t, "").in(filepath.Join(repository, "repro"))
	p.run("go", "mod", "download").exits(0)
	var want []string
	for _, match := range findingLine.FindAllStringSubmatch(p.lint("./...").exits(3).stdout, -1) {
		want = append(want, match[1]+": "+match[3])
	}
	p.agree(want, "./...")
}

func TestOutputDoesNotDependOnScheduling(t *testing.T) {
	p := newProject(t, layered)
	for _, name := range []string{"a", "b", "c", "d"} {
		p.write(name+"/x.go", buggy(name))
	}
	first := p.lint("-format=sarif", "./...").exits(3)
	for _, procs := range []string{"1", "3", "16"} {
		if again := p.in(".", "GOMAXPROCS="+procs).lint("-format=sarif", "./..."); again.stdout != first.stdout {
			again.failf("the first run printed:\n%s", first.stdout)
		}
	}
}

func TestPluginSettings(t *testing.T) {
	p := newProject(t, "-- a.go --\n"+buggy("a"))
	config := func(settings string) string {
		return `{version: "2", linters: {default: none, enable: [locklint], settings: {custom: {locklint: {type: module, settings: {` + settings + `}}}}}}`
	}
	p.golangci(config("enable: [doublelock]")).finds("a.go:9: doublelock").exits(1)
	p.golangci(config("enable: [nottl, ttlunit]")).finds().exits(0)
	p.golangci(config("disable: 'doublelock,lockleak'")).finds().exits(0)
	for settings, message := range map[string]string{"disable: [doublelok]": `unknown rule "doublelok"`, "disabled: []": `unknown field "disabled"`} {
		if r := p.golangci(config(settings)).exits(3); !strings.Contains(r.stderr, message) {
			r.failf("want %s", message)
		}
	}
}

func TestExampleConfigAsShipped(t *testing.T) {
	p := newProject(t, "").in(repository)
	r := p.golangci(p.exampleConfig(), "./examples/...").exits(1).prints("examples/report/report.go:", "instancemutex: ", "(locklint)")
	if strings.Count(r.stdout, "\n") != 1 {
		r.failf("want one issue for one bug")
	}
}
