package redis_test

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/locklint/locklint/analyzers"
)

const root = "../../.."

// TestClients runs all rules together on each real client, and on keys that are no locks.
func TestClients(t *testing.T) {
	dir, err := filepath.Abs(filepath.Join(root, "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, dir, analyzers.Analyzer, "./distributed/...")
}

func TestDocumentedClientsHaveFixtures(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(root, "docs", "clients.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	row := regexp.MustCompile("^\\|[^|]+\\| `([^`]+)` \\|.*\\]\\(\\.\\./([^)]+)\\) \\|$")
	for line := range strings.SplitSeq(table, "\n") {
		match := row.FindStringSubmatch(line)
		if match == nil {
			t.Errorf("no import path or no fixture in row %q", line)
		} else if path, fixture := match[1], match[2]; !imports(t, filepath.Join(root, fixture), path) {
			t.Errorf("%s does not import %s", fixture, path)
		}
	}
}

func imports(t *testing.T, name, path string) bool {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range file.Imports {
		if spec.Path.Value == strconv.Quote(path) {
			return true
		}
	}
	return false
}
