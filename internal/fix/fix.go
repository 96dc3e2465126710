// Package fix applies the suggested fixes of findings.
package fix

import (
	"bytes"
	"fmt"
	"go/format"
	"maps"
	"os"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/locklint/locklint/internal/atomicfile"
	"github.com/locklint/locklint/internal/finding"
)

// A Change is the new content of one file.
type Change struct {
	File     string
	Old, New []byte
}

// Plan returns the changes that the fixes of findings make, and the findings
// that remain: those with no fix, with one that overlaps an earlier fix, or
// with one in a file that is not editable.
func Plan(findings []finding.Finding, editable func(file string) bool) (changes []Change, remaining []finding.Finding, err error) {
	accepted := editsByFile{}
	for _, f := range findings {
		if f.Fix == nil || !accepted.add(f.Fix, editable) {
			remaining = append(remaining, f)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(accepted)) {
		old, err := os.ReadFile(file)
		if err != nil {
			return nil, nil, err
		}
		edited, err := edit(old, accepted[file])
		if err != nil {
			return nil, nil, fmt.Errorf("fixing %s: %w", file, err)
		}
		changes = append(changes, Change{file, old, edited})
	}
	return changes, remaining, nil
}

// Apply writes the change.
func (c Change) Apply() error { return atomicfile.Write(c.File, c.New) }

// Diff returns the change as a unified diff of the file called label.
func (c Change) Diff(label string) string {
	return udiff.Unified("a/"+label, "b/"+label, string(c.Old), string(c.New))
}

type editsByFile map[string][]udiff.Edit

// add takes all of fix or none of it.
func (accepted editsByFile) add(fix *finding.Fix, editable func(string) bool) bool {
	merged := editsByFile{}
	for _, e := range fix.Edits {
		merged[e.File] = append(merged[e.File], udiff.Edit{Start: e.Start, End: e.End, New: e.NewText})
	}
	for file, edits := range merged {
		udiff.SortEdits(edits)
		var ok bool
		if merged[file], ok = udiff.Merge(accepted[file], edits); !ok || !editable(file) {
			return false
		}
	}
	maps.Copy(accepted, merged)
	return true
}

var bom, crlf, lf = []byte("\uFEFF"), []byte("\r\n"), []byte("\n")

// edit applies edits and tidies up after them with gofmt, which would otherwise
// drop the file's byte order mark and Windows line ends.
func edit(old []byte, edits []udiff.Edit) ([]byte, error) {
	edited, err := udiff.ApplyBytes(old, edits)
	if err != nil {
		return nil, err
	}
	if edited, err = format.Source(edited); err != nil {
		return nil, err
	}
	if bytes.Contains(old, crlf) {
		edited = bytes.ReplaceAll(edited, lf, crlf)
	}
	if bytes.HasPrefix(old, bom) {
		edited = slices.Concat(bom, edited)
	}
	return edited, nil
}
