package setnxexpire_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/setnxexpire"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, setnxexpire.Analyzer) }

// TestFixedCodeIsClean compiles and lints the golden file, which TestFixtures
// has shown to be the result of the fixes.
func TestFixedCodeIsClean(t *testing.T) {
	dir := t.TempDir()
	for from, to := range map[string]string{"go.mod": "go.mod", "go.sum": "go.sum", "setnxexpire/fix/fix.go.golden": "fix.go"} {
		content, err := os.ReadFile(filepath.Join("../../testdata", from))
		if err != nil {
			t.Fatal(err)
		}
		content = bytes.ReplaceAll(content, []byte("// want"), []byte("// had"))
		if err := os.WriteFile(filepath.Join(dir, to), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if results := analysistest.Run(t, dir, setnxexpire.Analyzer, "."); len(results) != 1 {
		t.Errorf("linted %d packages, want 1", len(results))
	}
}
