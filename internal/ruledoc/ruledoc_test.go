package ruledoc_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklint/locklint/internal/ruledoc"
)

func TestPagesAreCurrent(t *testing.T) {
	const dir = "../../docs/rules"
	want := ruledoc.Files()
	for name, content := range want {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != content {
			t.Errorf("docs/rules/%s is out of date; run go generate ./internal/ruledoc", name)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if want[entry.Name()] == "" {
			t.Errorf("docs/rules/%s describes no rule; delete it", entry.Name())
		}
	}
}

func TestEveryRuleHasAllSections(t *testing.T) {
	for _, page := range ruledoc.Pages() {
		for _, section := range []string{page.Name + " reports ", "## Wrong\n", "## Right\n", "## Limits\n"} {
			if page.IsRule && !strings.Contains(page.Markdown(), section) {
				t.Errorf("the doc comment of %s lacks %q", page.Name, section)
			}
		}
	}
}
