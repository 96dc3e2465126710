package e2e

import (
	"os"
	"strings"
	"testing"
)

// chain returns a project in which a imports b, b imports c, and only c has a finding.
func chain(t *testing.T) *project {
	t.Helper()
	return newProject(t, `
-- a/a.go --
package a

import _ "example.com/app/b"
-- b/b.go --
package b

import _ "example.com/app/c"
-- c/c.go --
`+buggy("c"))
}

const inC = "c/c.go:9: doublelock"

func TestVetCacheHidesNoFinding(t *testing.T) {
	p := chain(t)
	for range 2 {
		p.vet("./b").finds().exits(0)
		p.vet("./...").finds(inC).exits(1)
		p.vet("./c").finds(inC).exits(1)
		p.vet("./a").finds().exits(0)
	}
}

func TestVetCacheReplaysNoUnaskedFinding(t *testing.T) {
	p := chain(t)
	p.vet("./c").finds(inC).exits(1)
	p.vet("./b").finds().exits(0)
}

func TestVetCacheAsTestsComeAndGo(t *testing.T) {
	for name, test := range map[string]string{"internal": "package c\n", "external": "package c_test\n\nimport _ \"example.com/app/b\"\n"} {
		t.Run(name, func(t *testing.T) {
			p := chain(t)
			p.write("c/c_test.go", test)
			p.vet("./b").finds().exits(0)
			p.vet("./...").finds(inC).exits(1)
			p.must(os.Remove(p.path("c/c_test.go")))
			p.vet("./...").finds(inC).exits(1)
		})
	}
}

func TestVetCacheAndDependenciesVettedByName(t *testing.T) {
	p := newProject(t, layered)
	p.write("lib/gate/counter.go", buggy("gate"))
	p.vet("./app").finds(p.wants("app/app.go")...)
	p.vet("example.com/lib/gate").finds("lib/gate/counter.go:9: doublelock").exits(1)
}

// An edit two imports away changes neither the compiled form of b nor, while
// b has a finding and stays out of the cache, anything else in the key of a.
func TestVetCacheSeesThroughAPackageWithFindings(t *testing.T) {
	p := newProject(t, `
-- c/c.go --
package c

import "sync"

var Mu, Xy sync.Mutex

func Work() { Xy.Lock(); defer Xy.Unlock() }
-- b/b.go --
package b

import "example.com/app/c"

func Begin() { defer func() {}(); c.Mu.Lock() }
func End()   { defer func() {}(); c.Mu.Unlock() }
func Work()  { defer func() {}(); c.Work() }
-- a/a.go --
package a

import "example.com/app/b"

func Run() {
	b.Begin()
	b.Work()
	b.End()
}
-- b/counter.go --
`+buggy("b"))
	p.vet("./a").finds().exits(0)
	p.replace("c/c.go", "Xy.Lock(); defer Xy", "Mu.Lock(); defer Mu")
	p.vet("./a").finds("a/a.go:7: doublelock").exits(1)
}

func TestVetFlags(t *testing.T) {
	p := chain(t)
	p.vet("-disable=doublelock,lockleak", "./...").finds().exits(0)
	p.vet("-enable=doublelock", "./...").finds(inC).exits(1)
	p.vet("-json", "./...").exits(0).prints(`"category": "doublelock"`)
	if r := p.vet("-enable=doublelok", "./c").exits(1); !strings.Contains(r.stderr, `unknown rule "doublelok"`) {
		r.failf("want the unknown rule named")
	}
}

func TestVetCacheStillServesAProjectWithFindings(t *testing.T) {
	p := chain(t)
	p.write("c/c_test.go", "package c\n")
	p.vet("./...").finds(inC)
	if again := p.vet("-x", "./...").exits(1); !strings.Contains(again.stderr, inC[:8]) || strings.Contains(again.stderr, "vet.cfg") {
		again.failf("want the finding from the cache, with no package analysed again")
	}
}
