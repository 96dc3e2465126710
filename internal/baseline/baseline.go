// Package baseline records the findings that a project has accepted for now, so that only new ones fail a run.
package baseline

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/locklint/locklint/internal/finding"
)

// An Entry accepts Count findings of one identity.
type Entry struct {
	Package string `json:"package"`
	// File is for the reader and for telling stale entries; a finding matches in any file of its package.
	File     string `json:"file"`
	Function string `json:"function"`
	Rule     string `json:"rule"`
	Code     string `json:"code"`
	Count    int    `json:"count"`
}

func (e Entry) identity() finding.Identity {
	return finding.Identity{Package: e.Package, Function: e.Function, Rule: e.Rule, Code: e.Code}
}

// A Baseline is a sorted list of entries.
type Baseline []Entry

// Of returns the baseline that accepts exactly findings.
func Of(findings []finding.Finding) Baseline {
	counts := map[Entry]int{}
	for _, f := range findings {
		id := f.Identity
		counts[Entry{Package: id.Package, File: filepath.Base(f.File), Function: id.Function, Rule: id.Rule, Code: id.Code}]++
	}
	entries := slices.SortedFunc(maps.Keys(counts), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.File, b.File),
			cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Code, b.Code))
	})
	for i, entry := range entries {
		entries[i].Count = counts[entry]
	}
	return entries
}

// Filter returns the findings that b does not accept, and the entries that it had no full use for.
func (b Baseline) Filter(findings []finding.Finding) (fresh []finding.Finding, unused []Entry) {
	spare := map[finding.Identity]int{}
	for _, entry := range b {
		spare[entry.identity()] += entry.Count
	}
	for _, f := range findings {
		if spare[f.Identity] > 0 {
			spare[f.Identity]--
		} else {
			fresh = append(fresh, f)
		}
	}
	for _, entry := range b {
		if n := min(entry.Count, spare[entry.identity()]); n > 0 {
			spare[entry.identity()] -= n
			unused = append(unused, entry)
		}
	}
	return fresh, unused
}
