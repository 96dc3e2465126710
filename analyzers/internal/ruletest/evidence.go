package ruletest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

// A Note is a related position: the code from there to the end of its line, and what is said of it.
type Note struct{ Code, Message string }

// RunEvidence checks the related positions of the one finding in testdata/<rule name>/evidence.
func RunEvidence(t *testing.T, rule *analysis.Analyzer, want []Note) {
	t.Helper()
	dir, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	results := analysistest.Run(t, dir, rule, "./"+rule.Name+"/evidence")
	if len(results) != 1 || len(results[0].Action.Diagnostics) != 1 {
		t.Fatal("want one package with one finding")
	}
	var got []Note
	for _, related := range results[0].Action.Diagnostics[0].Related {
		position := results[0].Action.Package.Fset.Position(related.Pos)
		content, err := os.ReadFile(position.Filename)
		if err != nil {
			t.Fatal(err)
		}
		code, _, _ := strings.Cut(string(content[position.Offset:]), "\n")
		got = append(got, Note{strings.TrimSpace(code), related.Message})
	}
	if !slices.Equal(got, want) {
		t.Errorf("related positions:\n got %q\nwant %q", got, want)
	}
}
