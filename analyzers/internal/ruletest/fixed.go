package ruletest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

// RunFixed checks that testdata/<rule name>/fix/fix.go.golden, which Run has
// shown to be the result of the fixes, compiles and gets no finding.
func RunFixed(t *testing.T, rule *analysis.Analyzer) {
	t.Helper()
	dir := t.TempDir()
	for from, to := range map[string]string{"go.mod": "go.mod", "go.sum": "go.sum", rule.Name + "/fix/fix.go.golden": "fix.go"} {
		content, err := os.ReadFile(filepath.Join("../../testdata", from))
		if err != nil {
			t.Fatal(err)
		}
		content = bytes.ReplaceAll(content, []byte("// want"), []byte("// had"))
		if err := os.WriteFile(filepath.Join(dir, to), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if results := analysistest.Run(t, dir, rule, "."); len(results) != 1 {
		t.Errorf("linted %d packages, want 1", len(results))
	}
}
