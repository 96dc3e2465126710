package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// gate and its user make a finding that needs facts from another package.
const (
	gate = `package gate

import "sync"

type Gate struct{ mu sync.Mutex }

func (g *Gate) Enter() { g.mu.Lock() }
func (g *Gate) Leave() { g.mu.Unlock() }
`
	gateUser = `package app

import "lib/gate"

func Run(g *gate.Gate) {
	g.Enter()
	g.Enter() // want doublelock
	g.Leave()
}
`
	gateModule = "-- lib/go.mod --\nmodule lib\n\ngo 1.27\n-- lib/gate/gate.go --\n" + gate
	replaced   = "-- go.mod --\nmodule app\n\ngo 1.27\n\nrequire lib v0.0.0\n\nreplace lib => ./lib\n-- app.go --\n" + gateUser + gateModule
)

func TestOrdinaryProjects(t *testing.T) {
	for name, archive := range map[string]string{
		"replace":                 replaced,
		"workspace":               "-- go.work --\ngo 1.27\n\nuse (\n.\n./lib\n)\n-- app.go --\n" + gateUser + gateModule,
		"module path with no dot": "-- go.mod --\nmodule lib\n\ngo 1.27\n-- app.go --\n" + gateUser + "-- gate/gate.go --\n" + gate,
		"old language version":    "-- go.mod --\nmodule old\n\ngo 1.12\n-- a.go --\n" + buggy("a"),
		"test-only package":       "-- a_test.go --\n" + buggy("a"),
		"external test package":   "-- a.go --\npackage a\n-- a_test.go --\n" + buggy("a_test"),
		"external tests alone":    "-- a_test.go --\n" + buggy("a_test"),
		"main with a test":        "-- main.go --\n" + buggy("main") + "func main() {}\n-- main_test.go --\npackage main_test\n",
		"dot import":              "-- a.go --\n" + strings.NewReplacer(`import "`, `import . "`, "sync.Mutex", "Mutex").Replace(buggy("a")),
		"renamed import":          "-- a.go --\n" + strings.NewReplacer(`import "`, `import s "`, "sync.Mutex", "s.Mutex").Replace(buggy("a")),
		"type alias":              "-- a.go --\n" + strings.Replace(buggy("a"), "sync.Mutex", "mutex", 1) + "type mutex = sync.Mutex\n",
		"unusual file name":       "-- größe und mehr.go --\n" + buggy("a"),
		"assembly":                "-- a.go --\n" + buggy("a") + "func fast()\n-- a.s --\n",
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, archive)
			p.agree(p.wants(), "./...")
		})
	}
}

func TestVendor(t *testing.T) {
	p := newProject(t, replaced)
	p.run("go", "mod", "vendor").exits(0)
	p.must(os.RemoveAll(p.path("lib")))
	p.agree(p.wants(), "./...")
}

func TestFilesOutsideAnyModule(t *testing.T) {
	p := newProject(t, "-- a.go --\n"+buggy("a"))
	p.must(os.Remove(p.path("go.mod")))
	p.lint("a.go").exits(3).finds("a.go:9: doublelock")
	p.vet("a.go").exits(1).finds("a.go:9: doublelock")
}

func TestCgo(t *testing.T) {
	p := newProject(t, `
-- a/a.go --
package a

// static int twice(int n) { return 2 * n; }
import "C"

import "sync"

type Size = C.int

func Twice(mu *sync.Mutex, n Size) Size {
	mu.Lock()
	mu.Lock() // want doublelock
	defer mu.Unlock()
	return C.twice(n)
}

func Ignored(mu *sync.Mutex) {
	mu.Lock()
	mu.Lock() //locklint:ignore doublelock C unlocks it
	mu.Unlock()
}
-- b/b.go --
package b

import "example.com/app/a"

var Four = a.Twice(nil, 2) + 0
`)
	if p.run("go", "env", "CGO_ENABLED").stdout != "1\n" {
		t.Skip("cgo is off")
	}
	p.agree(p.wants(), "./...")
	p.replace("a/a.go", "// static", "// #include <absent.h>\n// static")
	p.lint("./...").exits(1).says("absent.h: No such file")

	for _, name := range []string{"X", "Y", "Z"} {
		p.write("a/"+name+".go", "package a\n\n// #include <absent.h>\nimport \"C\"\n\nvar "+name+" C.absent\n")
	}
	serial, parallel := p.in(".", "GOMAXPROCS=1").lint("./..."), p.in(".", "GOMAXPROCS=8").lint("./...")
	if serial.stderr != parallel.stderr {
		parallel.failf("want the same errors as on one CPU:\n%s", serial.stderr)
	}
}

// The standalone driver does not type-check the bulk of a large test file that mentions no lock.
func TestLargeTestFile(t *testing.T) {
	p := newProject(t, `
-- a/a.go --
package a
-- a/a_test.go --
package a

import (
	"strings"
	"sync"
	"testing"
)

type shelf struct{ mu sync.Mutex }

func TestTwice(t *testing.T) {
	var s shelf
	s.mu.Lock()
	s.mu.Lock() // want doublelock
}

func TestLong(t *testing.T) {
`+strings.Repeat("\tt.Log(strings.ToUpper(t.Name()))\n", 1000)+"}\n")
	p.agree(p.wants(), "./...")
	p.replace("a/a_test.go", "var s shelf", "var s absent")
	p.lint("./...").exits(1).says("undefined: absent")
}

func TestBuildTagsAndOtherSystems(t *testing.T) {
	p := newProject(t, "-- a.go --\npackage a\n-- tagged/a.go --\n//go:build extra\n\n"+buggy("tagged")+
		"-- a_plan9.go --\n"+buggy("a")+"-- t/a_test.go --\n"+buggy("t"))
	const inTest = "t/a_test.go:9: doublelock"
	p.lint("./...").finds(inTest)
	p.lint("-test=false", "./...").finds().exits(0)
	p.lint("-tags=extra", "./...").finds(inTest, "tagged/a.go:11: doublelock")
	p.in(".", "GOFLAGS=-tags=extra").lint("./...").finds(inTest, "tagged/a.go:11: doublelock")
	p.in(".", "GOOS=plan9", "GOARCH=386").lint("./...").finds(inTest, "a_plan9.go:9: doublelock")
}

func TestLineDirectives(t *testing.T) {
	p := newProject(t, "-- a.go --\n"+buggy("a"))
	p.replace("a.go", "func (c", "//line grammar.y:100\nfunc (c")
	p.lint(".").exits(3).finds("grammar.y:102: doublelock")
	p.lint("-format=sarif", ".").exits(3).prints(`"uri": "grammar.y"`)
	p.lint("-write-baseline=base.json", ".").exits(0)
	p.lint("-baseline=base.json", ".").exits(0).saysNothing()
	p.replace("a.go", "// want doublelock", "//locklint:ignore doublelock on purpose")
	p.lint(".").exits(0)
}

func TestAwkwardCheckouts(t *testing.T) {
	p := newProject(t, "")
	checkout := p.in("mein Ördner")
	checkout.add(replaced)
	checkout.agree(checkout.wants(), "./...")

	link := filepath.Join(t.TempDir(), "link")
	p.must(os.Symlink(checkout.dir, link))
	p.in(link).lint("./...").exits(3).finds(checkout.wants()...)
	p.in(link).vet("./...").exits(1).finds(checkout.wants()...)
}

func TestStandardLibraryByName(t *testing.T) {
	newProject(t, "").lint("unsafe", "container/list", "os/user", "cmd/internal/sys").exits(0).saysNothing()
}

// pretending returns p with a script around the go command that edits what it prints. There is no newer Go to try.
func (p *project) pretending(edits string) *project {
	actual, err := exec.LookPath("go")
	p.must(err)
	p.write("newer/go", "#!/bin/sh\n\"$ACTUAL_GO\" \"$@\" | sed -E \"$EDITS\"\n")
	p.must(os.Chmod(p.path("newer/go"), 0o700))
	return p.in(".", "ACTUAL_GO="+actual, "EDITS="+edits, "PATH="+p.path("newer")+string(os.PathListSeparator)+os.Getenv("PATH"))
}

const newerToolchain = `s/("GOVERSION": "go1)[.][0-9]+/\1.99/;`

func TestNewerGo(t *testing.T) {
	const newerModule = `s/("GoVersion": "1)[.][0-9]+/\1.99/`
	chain(t).pretending(newerToolchain + newerModule).lint("./...").exits(1).says("rebuild locklint with go1.99")
}

func TestOlderProjectOnNewerGo(t *testing.T) {
	for name, novelty := range map[string]string{"syntax": "enum Colour { Red }", "type": "var Widest int256"} {
		t.Run(name, func(t *testing.T) {
			p := chain(t)
			p.write("c/ring.go", "package c\n\nimport \"container/ring\"\n\nvar Turns ring.Ring\n")
			p.write("_future/ring.go", "package ring\n\ntype Ring struct{}\n\n"+novelty+"\n")
			newerLibrary := `s#"[^"]*/src/container/ring"#"` + p.path("_future") + `"#`
			p.pretending(newerToolchain + newerLibrary).lint("./...").exits(3).finds(inC)
			p.pretending(newerLibrary).lint("./...").exits(1).says("ring.go")
		})
	}
}

func TestVetOfAnotherGo(t *testing.T) {
	for toolchain, remedy := range map[string]string{"go1.99.1": "rebuild locklint with go1.99", "go1.26.8": "use go1.27 or later"} {
		p := newProject(t, "-- vet.cfg --\n{\"ImportPath\": \"app\"}\n").in(".", "GOVERSION="+toolchain)
		p.lint("vet.cfg").exits(1).says(remedy)
	}
}
