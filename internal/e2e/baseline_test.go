package e2e

import (
	"os"
	"strings"
	"testing"
)

const twoBranches = `
-- a/a.go --
package a

import "sync"

func Run(mu *sync.Mutex, n int) {
	switch n {
	case 1:
		mu.Lock()
		mu.Lock()
		mu.Unlock()
	}
}
`

func withBaseline(t *testing.T) *project {
	t.Helper()
	p := newProject(t, twoBranches+"-- b/b.go --\n"+buggy("b"))
	p.lint("-write-baseline=base.json", "./...").exits(0).finds().says("wrote 2 findings")
	return p
}

// firstFormat is a file of the first release. Every later release must read it.
const firstFormat = `{
  "version": 1,
  "findings": [
    {"package":"example.com/app/a","file":"a.go","function":"Run","rule":"doublelock","code":"mu.Lock()","count":1},
    {"package":"example.com/app/b","file":"b.go","function":"Counter.Add","rule":"doublelock","code":"c.mu.Lock()","count":1}
  ]
}
`

func TestBaselineFormat(t *testing.T) {
	if got := withBaseline(t).read("base.json"); got != firstFormat {
		t.Errorf("got\n%s\nwant\n%s", got, firstFormat)
	}
}

func TestBaselineSurvivesMoves(t *testing.T) {
	p := newProject(t, twoBranches+"-- b/renamed.go --\n// Package b has moved down.\n"+buggy("b"))
	p.write("base.json", firstFormat)
	p.replace("a/a.go", "mu.Lock()\n\t\tmu.Unlock()", "mu . Lock( ) // again\n\t\tmu.Unlock()")
	p.lint("-baseline=base.json", "./...").exits(0).finds().saysNothing()
	p.in("a").lint("-baseline=../base.json", ".").exits(0).saysNothing()
}

func TestSecondIdenticalBugIsNew(t *testing.T) {
	p := withBaseline(t)
	p.replace("a/a.go", "\t}\n", "\tcase 2:\n\t\tmu.Lock()\n\t\tmu.Lock()\n\t\tmu.Unlock()\n\t}\n")
	p.lint("-baseline=base.json", "./...").exits(3).finds("a/a.go:13: doublelock")
}

func TestStaleEntriesAreMentioned(t *testing.T) {
	p := withBaseline(t)
	p.lint("-baseline=base.json", "./a").exits(0).saysNothing()
	p.lint("-baseline=base.json", "-enable=nottl", "./...").exits(0).saysNothing()

	p.replace("a/a.go", "mu.Lock()\n", "")
	p.lint("-baseline=base.json", "./...").exits(0).says("stale entries for 1 fixed finding", "example.com/app/a/a.go: Run: doublelock")
	p.must(os.RemoveAll(p.path("b")))
	p.lint("-baseline=base.json", "./...").exits(0).says("2 fixed findings", "b.go: Counter.Add")
}

func TestIncompleteAnalysisWritesNoBaseline(t *testing.T) {
	p := withBaseline(t)
	p.write("b/broken.go", "package b\n\nvar _ = undefined\n")
	p.lint("-write-baseline=base.json", "./...").exits(1).says("undefined: undefined", "base.json was not written")
	if p.read("base.json") != firstFormat {
		t.Error("the baseline has changed")
	}
	if r := p.lint("-baseline=base.json", "./...").exits(1); strings.Contains(r.stderr, "stale") {
		r.failf("an entry of a package that was not analysed is not stale")
	}
}

func TestUnreadableBaseline(t *testing.T) {
	p := withBaseline(t)
	p.lint("-baseline=absent.json", "./...").exits(1).says("absent.json")
	p.lint("-write-baseline=absent/base.json", "./...").exits(1).says("writing the baseline absent/base.json")
	p.replace("base.json", `"version": 1`, `"version": 2`)
	p.lint("-baseline=base.json", "./...").exits(1).says("version 2", "upgrade locklint")
	p.write("base.json", firstFormat[:100])
	p.lint("-baseline=base.json", "./...").exits(1).says("base.json is damaged: line 4")
}
