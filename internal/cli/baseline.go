package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/locklint/locklint/internal/baseline"
)

// maxStaleShown keeps a baseline that is long out of date from burying the findings.
const maxStaleShown = 10

func (r *run) saveBaseline() error {
	if len(r.Errors) > 0 {
		r.printErrors()
		return fmt.Errorf("%s was not written, because the analysis is incomplete", r.writeBaseline)
	}
	if err := baseline.Of(r.Findings).Write(r.writeBaseline); err != nil {
		return err
	}
	warnf("wrote %s to %s", count(len(r.Findings), "finding"), r.writeBaseline)
	return nil
}

func (r *run) applyBaseline(accepted baseline.Baseline) {
	var unused []baseline.Entry
	if r.Findings, unused = accepted.Filter(r.Findings); len(unused) == 0 {
		return
	}
	looked := r.coverage()
	stale := slices.DeleteFunc(unused, func(entry baseline.Entry) bool {
		return !r.rules.Runs(entry.Rule) || !looked.wouldHaveFound(entry)
	})
	if len(stale) == 0 {
		return
	}
	var list strings.Builder
	for _, entry := range stale[:min(len(stale), maxStaleShown)] {
		fmt.Fprintf(&list, "\n\t%s: %s: %s", path.Join(entry.Package, entry.File), entry.Function, entry.Rule)
	}
	if more := len(stale) - maxStaleShown; more > 0 {
		fmt.Fprintf(&list, "\n\tand %d more", more)
	}
	warnf("%s has stale entries for %s; -write-baseline drops them:%s", r.baseline, count(len(stale), "fixed finding"), &list)
}

// A coverage says where a run has looked.
type coverage struct {
	files    map[string]bool   // by import path and base name
	packages map[string]string // directories, by import path
	modules  map[string]string // the directories of the main modules, by module path
}

func (r *run) coverage() coverage {
	c := coverage{map[string]bool{}, map[string]string{}, map[string]string{}}
	for _, pkg := range r.Analysed {
		c.packages[pkg.Path] = pkg.Dir
		for _, file := range pkg.Files {
			c.files[path.Join(pkg.Path, filepath.Base(file))] = true
		}
		if pkg.Module.Main {
			c.modules[pkg.Module.Path] = pkg.Module.Dir
		}
	}
	return c
}

// wouldHaveFound reports whether the entry's file was analysed or is gone.
// Otherwise other patterns or tags may still lead to the finding.
func (c coverage) wouldHaveFound(entry baseline.Entry) bool {
	if dir, analysed := c.packages[entry.Package]; analysed {
		return c.files[path.Join(entry.Package, entry.File)] || isGone(filepath.Join(dir, entry.File))
	}
	pkg := strings.TrimSuffix(entry.Package, "_test")
	for module := pkg; module != "." && module != "/"; module = path.Dir(module) {
		if dir, ok := c.modules[module]; ok {
			return isGone(filepath.Join(dir, strings.TrimPrefix(pkg, module)))
		}
	}
	return false
}

func isGone(name string) bool {
	_, err := os.Stat(name)
	return errors.Is(err, fs.ErrNotExist)
}
