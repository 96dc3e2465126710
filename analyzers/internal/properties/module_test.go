package properties

import (
	"fmt"
	"go/token"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/locklint/locklint/analyzers"
)

const fixtures = "../../../testdata"

var (
	mutexRules = []string{"localmutex", "instancemutex", "lockleak", "doublelock", "badunlock", "lockorder", "lockwait", "rlockwrite", "unguarded"}
	redisRules = []string{"setnxexpire", "unlockowner", "nottl", "ttlunit", "racyacquire", "uncheckedlock", "spinacquire", "releasectx"}
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// writeModule saves files in a module that has the fixtures' name and requirements.
func writeModule(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		files[name] = read(t, filepath.Join(fixtures, name))
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func load(t *testing.T, dir string, patterns ...string) []*packages.Package {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}, patterns...)
	if err != nil || len(pkgs) == 0 || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("cannot load %v: %v", patterns, err)
	}
	return pkgs
}

type finding struct {
	pkg, rule string
	at        token.Position
	// text has the message, the evidence and the fixes.
	text string
}

// lint returns the findings of the named rules in the order in which each reports them.
func lint(t *testing.T, names []string, pkgs []*packages.Package, options *checker.Options) (findings []finding) {
	t.Helper()
	rules := slices.DeleteFunc(analyzers.Rules(), func(rule *analysis.Analyzer) bool { return !slices.Contains(names, rule.Name) })
	graph, err := checker.Analyze(rules, pkgs, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Fatalf("%s: %v", action, action.Err)
		}
		for _, d := range action.Diagnostics {
			findings = append(findings, finding{
				pkg:  strings.TrimPrefix(action.Package.PkgPath, "fixtures/"),
				rule: action.Analyzer.Name,
				at:   action.Package.Fset.Position(d.Pos),
				text: fmt.Sprint(d.Message, d.Related, d.SuggestedFixes),
			})
		}
	}
	return findings
}
