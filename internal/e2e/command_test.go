package e2e

import (
	"strings"
	"testing"

	"github.com/locklint/locklint/analyzers"
)

func TestExitStatus(t *testing.T) {
	p := newProject(t, "-- clean/a.go --\npackage clean\n-- bad/a.go --\n"+buggy("bad"))
	if r := p.lint("./clean").exits(0).saysNothing(); r.stdout != "" {
		r.failf("want no output")
	}
	for _, format := range []string{"text", "json", "sarif", "github"} {
		p.lint("-format="+format, "./clean").exits(0).saysNothing()
		p.lint("-format="+format, "./...").exits(3).saysNothing().prints("bad/a.go")
		p.lint("-format="+format, "./...", "./missing").exits(1).prints("bad/a.go")
	}
}

func TestFindingsAreSortedRelativeAndSingle(t *testing.T) {
	p := newProject(t, "-- z/z.go --\n"+buggy("z")+"-- z/z_test.go --\npackage z\n-- a/a.go --\n"+buggy("a"))
	r := p.in("z").lint(".", "../...", "example.com/app/z").exits(3).finds("../a/a.go:9: doublelock", "z.go:9: doublelock")
	if !strings.HasPrefix(r.stdout, "../a/a.go:9:2: doublelock: ") {
		r.failf("want a.go first")
	}
}

func TestWrongUsage(t *testing.T) {
	p := newProject(t, "-- a.go --\npackage a\n")
	for args, message := range map[string]string{
		"":                                "name the packages",
		"-nope .":                         "not defined: -nope",
		". -format=json":                  "put -format=json before the packages",
		"-format=xml .":                   "github, json, sarif, text",
		"-disable=lockleek .":             "lockleak, lockorder",
		"-enable=nottl -disable=nottl .":  "every rule is disabled",
		"-baseline=a -write-baseline=b .": "cannot be combined",
		"-write-baseline a.go .":          "would overwrite",
		"-diff -format=json .":            "cannot be combined",
		"explain":                         "one rule",
		"explain lockleek":                "lockleak, lockorder",
	} {
		p.lint(strings.Fields(args)...).exits(2).says(message)
	}
}

func TestRuleSelection(t *testing.T) {
	p := newProject(t, "-- a.go --\n"+buggy("a"))
	p.lint("-enable=nottl,doublelock", ".").finds("a.go:9: doublelock")
	p.lint("-enable=nottl", ".").finds().exits(0)
	p.lint("-disable=doublelock", "-disable=lockleak", ".").finds().exits(0)
}

func TestHelpRulesAndExplain(t *testing.T) {
	p := newProject(t, "")
	p.lint("-help").exits(0).prints("-write-baseline", "Exit status")
	p.lint("-version").exits(0).prints("locklint ", "built with go1.")
	listing := p.lint("rules").exits(0)
	for _, rule := range analyzers.Rules() {
		listing.prints(rule.Name + " ")
		p.lint("explain", rule.Name).exits(0).prints(rule.Name+" reports", "Wrong", "Right", "go test -race -v ./"+rule.Name)
	}
}

func TestFailuresGetOneMessageAndOtherPackagesStillReport(t *testing.T) {
	for name, c := range map[string]struct{ source, message string }{
		"type error":         {"var X int = \"\"\nvar Y int = \"\"", "broken/b.go:2:13: cannot use"},
		"syntax error":       {"func f() {\n\tif {\n}", "broken/b.go:3:5: missing condition"},
		"missing dependency": {`import _ "example.org/absent"`, "no required module provides package example.org/absent"},
		"import cycle":       {`import _ "example.com/app/user"`, "import cycle not allowed"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "-- good/a.go --\n"+buggy("good")+`
-- broken/b_test.go --
package broken
-- user/u.go --
package user

import _ "example.com/app/broken"
`)
			p.write("broken/b.go", "package broken\n"+c.source+"\n")
			p.lint("./...").exits(1).finds("good/a.go:9: doublelock").says("locklint: ", c.message, "and 1 more")
		})
	}
}

func TestBrokenTestLeavesItsPackageReported(t *testing.T) {
	p := newProject(t, "-- a.go --\n"+buggy("a")+"-- a_test.go --\npackage a\n\nvar _ = undefined\n")
	p.lint(".").exits(1).finds("a.go:9: doublelock").says("a_test.go:3:9: undefined")
}

func TestNeverPassesWithoutLooking(t *testing.T) {
	p := newProject(t, "-- a/a.go --\npackage a\n-- docs/readme.txt --\n-- only/x_test.go --\npackage only\n-- tagged/t.go --\n//go:build never\n\npackage tagged\n")
	p.lint("./docs/...").exits(1).says("./docs/... matches no packages")
	p.lint("./a", "./docs/...").exits(1).says("./docs/... matches no packages")
	p.lint("./docs").exits(1).says("no Go files")
	p.lint("./tagged").exits(1).says("build constraints exclude all Go files")
	p.lint("-test=false", "./only").exits(1).says("no Go files")
	p.in(t.TempDir()).lint("./...").exits(1).says("main module")
	p.in(".", "PATH=").lint("./...").exits(1).says(`"go": executable file not found`)
}
