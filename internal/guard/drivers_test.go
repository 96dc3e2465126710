package guard_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/locklint/locklint/internal/check"
	"github.com/locklint/locklint/internal/guard"
	"github.com/locklint/locklint/internal/load"
	"github.com/locklint/locklint/internal/vet"
)

// TestMain lets go vet use the test binary as its tool.
func TestMain(m *testing.M) {
	if vet.Invoked(os.Args[1:]) {
		vet.Main(faulty())
	}
	m.Run()
}

type fact struct{}

func (*fact) AFact() {}

// faulty reports every package, but its engine panics on the one called low.
func faulty() *analysis.Analyzer {
	engine := &analysis.Analyzer{Name: "engine", Doc: "panics", FactTypes: []analysis.Fact{new(fact)}, Run: func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Name() == "low" {
			panic("analysing low.F: bad luck")
		}
		return nil, nil
	}}
	return &analysis.Analyzer{Name: "faulty", Doc: "reports", Requires: []*analysis.Analyzer{engine}, Run: func(pass *analysis.Pass) (any, error) {
		pass.Reportf(pass.Files[0].Package, "found in %s", pass.Pkg.Name())
		return nil, nil
	}}
}

const failure = "app/low: internal error: analysing low.F: bad luck (raised at guard/drivers_test.go:"

func enterProject(t *testing.T) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(`
-- go.mod --
module app
-- low/low.go --
package low
-- high/high.go --
package high

import _ "app/low"
`)))
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "app")
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestStandalone(t *testing.T) {
	enterProject(t)
	for _, pattern := range []string{"./high", "./..."} {
		graph, err := load.List(t.Context(), load.Query{Patterns: []string{pattern}})
		if err != nil {
			t.Fatal(err)
		}
		got := check.Run(graph, faulty(), func(int) {})
		if len(got.Errors) != 1 || !strings.HasPrefix(got.Errors[0].Error(), failure) || len(got.Findings) != 1 || got.Findings[0].Message != "found in high" {
			t.Errorf("%s: got errors %v and findings %v", pattern, got.Errors, got.Findings)
		}
	}
}

func TestGoVet(t *testing.T) {
	tool, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	enterProject(t)
	for _, pattern := range []string{"./high", "./high", "./...", "./..."} {
		out, err := exec.Command("go", "vet", "-vettool="+tool, pattern).CombinedOutput()
		if err == nil || strings.Count(string(out), failure) != 1 || !strings.Contains(string(out), "found in high") {
			t.Errorf("%s: got %v and\n%s", pattern, err, out)
		}
	}
}

// checker, like golangci-lint, would not survive a panic and skips the importers of a package that fails.
func TestInstallInAnotherDriver(t *testing.T) {
	enterProject(t)
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax}, "./high")
	if err != nil {
		t.Fatal(err)
	}
	analyzer := faulty()
	guard.Install(analyzer)
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	failures := guard.Failures(pkgs[0].Types)
	if len(graph.Roots[0].Diagnostics) != 1 || len(failures) != 1 || !strings.HasPrefix(failures[0].Error(), failure) {
		t.Errorf("got diagnostics %v and failures %v", graph.Roots[0].Diagnostics, failures)
	}
}
