package format_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklint/locklint/internal/finding"
	"github.com/locklint/locklint/internal/format"
)

// render formats one finding, at the x of a file with awkward text.
func render(t *testing.T, write format.Format, message string, excerpts bool) string {
	t.Helper()
	dir := t.TempDir()
	at := finding.Location{File: filepath.Join(dir, "a, b%.go"), Line: 1, Column: 7}
	if err := os.WriteFile(at.File, []byte("\tä = x // \x1b[2J\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	f := finding.Finding{Rule: "nottl", Location: at, Message: message}
	var out strings.Builder
	if err := write(&out, &format.Report{Findings: []finding.Finding{f}, Dir: dir, Excerpts: excerpts}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestGitHubKeepsTextAsText(t *testing.T) {
	got := render(t, format.GitHub, "key \"%0A\r\n::warning::\"", false)
	want := "::error file=a%2C b%25.go,line=1,col=6,title=locklint nottl::nottl: key \"%250A%0D%0A::warning::\"\n"
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestExcerptKeepsTextAsText(t *testing.T) {
	got := render(t, format.Text, "wrong", true)
	want := "a, b%.go:1:7: nottl: wrong\n    1 | \tä = x // \\x1b[2J\n      | \t    ^\n\n"
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestSARIFEscapesAndCountsCharacters(t *testing.T) {
	got := render(t, format.SARIF, "locks[i](x)", false)
	for _, want := range []string{`"uri": "a,%20b%25.go"`, `"startColumn": 6`, `locks\\[i\\](x)`} {
		if !strings.Contains(got, want) {
			t.Errorf("the log lacks %s", want)
		}
	}
}
