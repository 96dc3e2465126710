package fix_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/locklint/locklint/internal/finding"
	"github.com/locklint/locklint/internal/fix"
)

func TestPlanLeavesWhatItCannotApplyWhole(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(file, []byte("package abc\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	with := func(edits ...finding.Edit) finding.Finding { return finding.Finding{Fix: &finding.Fix{Edits: edits}} }
	rename := finding.Edit{File: file, Start: 8, End: 10, NewText: "x"}
	suffix := finding.Edit{File: file, Start: 11, End: 11, NewText: "d"}
	changes, remaining, err := fix.Plan([]finding.Finding{
		with(rename),
		with(rename), // Two findings may share a repair.
		with(finding.Edit{File: file, Start: 9, End: 10, NewText: "y"}, suffix),
		with(suffix, finding.Edit{File: "cached.go"}),
		{},
	}, func(name string) bool { return name == file })
	if err != nil || len(changes) != 1 || string(changes[0].New) != "package xc\n" || len(remaining) != 3 {
		t.Errorf("got changes %q, %d remaining findings and error %v", changes, len(remaining), err)
	}
}
