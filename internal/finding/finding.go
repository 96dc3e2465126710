// Package finding holds a diagnostic in the form that outlives its package's
// syntax, for the formats, the baseline and the fixer.
package finding

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
)

// A Finding is one reported bug.
type Finding struct {
	Rule string
	Note // Its Message lacks the rule's name.
	URL  string
	// Related is the evidence.
	Related []Note
	// Fix is nil unless the repair is certain.
	Fix      *Fix
	Identity Identity
	// Occurrence tells findings of one Identity apart. It counts from 1, in source order.
	Occurrence int
}

// A Note is a message about a place.
type Note struct {
	Location
	Message string
}

// A Location is a span of a file. Lines and columns count from 1, columns in bytes.
type Location struct {
	File               string
	Line, Column       int
	EndLine, EndColumn int
}

// A Fix is a set of edits to apply together.
type Fix struct {
	Message string
	Edits   []Edit
}

// An Edit replaces the bytes of File from Start up to End.
type Edit struct {
	File       string
	Start, End int
	NewText    string
}

// An Identity recognises a finding after its line has moved, its message has
// been reworded or the project has been checked out elsewhere. Baselines store
// it, so what it holds must never change.
type Identity struct {
	Package  string
	Function string // such as "Cache.Get"; empty outside functions
	Rule     string
	Code     string // the tokens of the finding's line
}

// Fingerprint names the finding for as long as its Identity holds.
func (f Finding) Fingerprint() string {
	id := f.Identity
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", id.Package, id.Function, id.Rule, id.Code))
	return fmt.Sprintf("%x:%d", sum[:12], f.Occurrence)
}

func (l Location) String() string { return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column) }

// Sorted orders findings by place, drops repeats and numbers the occurrences.
func Sorted(findings []Finding) []Finding {
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(compare(a, b), cmp.Compare(a.Identity.Package, b.Identity.Package))
	})
	findings = slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 })
	seen := map[Identity]int{}
	for i, f := range findings {
		seen[f.Identity]++
		findings[i].Occurrence = seen[f.Identity]
	}
	return findings
}

func compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message),
	)
}
