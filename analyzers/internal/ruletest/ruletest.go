// Package ruletest runs a rule on its fixtures.
package ruletest

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

// Run checks rule against the want comments and golden files under
// testdata/<rule name>. It is called from the rule's own directory.
func Run(t *testing.T, rule *analysis.Analyzer) []*analysistest.Result {
	t.Helper()
	dir, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	return analysistest.RunWithSuggestedFixes(t, dir, rule, "./"+rule.Name+"/...")
}
