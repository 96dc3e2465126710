package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/locklint/locklint/analyzers"
	"github.com/locklint/locklint/internal/baseline"
	"github.com/locklint/locklint/internal/check"
	"github.com/locklint/locklint/internal/finding"
	"github.com/locklint/locklint/internal/fix"
	"github.com/locklint/locklint/internal/format"
	"github.com/locklint/locklint/internal/load"
)

// A run is an analysis on its way to the user.
type run struct {
	*options
	check.Outcome
	dir string
}

func lint(ctx context.Context, opts *options) (status int, err error) {
	r := &run{options: opts}
	if r.dir, err = os.Getwd(); err != nil {
		return exitIncomplete, err
	}
	var accepted baseline.Baseline
	if opts.baseline != "" {
		if accepted, err = baseline.Read(opts.baseline); err != nil {
			return exitIncomplete, err
		}
	}
	if err := profiled(opts.cpuProfile, func() { r.analyse(ctx) }); err != nil {
		return exitIncomplete, err
	}
	if opts.writeBaseline != "" {
		return exitClean, r.saveBaseline()
	}
	r.applyBaseline(accepted)
	if err := r.print(); err != nil {
		return exitIncomplete, err
	}
	r.printErrors()
	switch {
	case len(r.Errors) > 0:
		return exitIncomplete, nil
	case len(r.Findings) > 0:
		return exitFindings, nil
	}
	return exitClean, nil
}

func profiled(name string, work func()) error {
	if name == "" {
		work()
		return nil
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(file); err == nil {
		work()
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}

func (r *run) analyse(ctx context.Context) {
	progress := startProgress()
	defer progress.stop()
	graph, err := load.List(ctx, r.query)
	if err != nil {
		r.Errors = []error{err}
		return
	}
	r.Outcome = check.Run(graph, analyzers.New(&r.rules), func(done int) { progress.set(done, len(graph.Roots)) })
	for _, pattern := range graph.Unmatched {
		r.Errors = append(r.Errors, fmt.Errorf("%s matches no packages", pattern))
	}
	if len(r.Errors) == 0 && !slices.ContainsFunc(r.Analysed, func(pkg *load.Package) bool { return len(pkg.Files) > 0 }) {
		r.Errors = append(r.Errors, fmt.Errorf("%s has no Go files to analyse", strings.Join(r.query.Patterns, " ")))
	}
	for i, err := range r.Errors {
		r.Errors[i] = errors.New(strings.TrimPrefix(err.Error(), r.dir+string(filepath.Separator)))
	}
}

func (r *run) printErrors() {
	for _, err := range r.Errors {
		warnf("%v", err)
	}
}

func (r *run) print() error {
	if r.diff {
		return r.printPatch()
	}
	if r.fix {
		if err := r.applyFixes(); err != nil {
			return err
		}
	}
	report := r.report()
	report.Excerpts = isTerminal(os.Stdout)
	report.Color = report.Excerpts && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if err := format.ByName[r.format](os.Stdout, report); err != nil {
		return err
	}
	if report.Excerpts {
		r.printCount()
	}
	return nil
}

func (r *run) report() *format.Report {
	report := &format.Report{Findings: r.Findings, Errors: r.Errors, Version: version(), Dir: r.dir}
	// GitHub resolves paths from the top of the repository, wherever the step runs.
	if top := os.Getenv("GITHUB_WORKSPACE"); (r.format == "github" || r.format == "sarif") && contains(top, r.dir) {
		report.Dir = top
	}
	return report
}

func contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func (r *run) printCount() {
	packages := map[string]bool{}
	for _, pkg := range r.Analysed {
		packages[pkg.Dir] = true
	}
	summary := count(len(r.Findings), "finding") + " in " + count(len(packages), "package")
	if len(r.Findings) > 0 {
		summary += fmt.Sprintf("; for the reasoning, run 'locklint explain %s'", r.Findings[0].Rule)
	}
	warnf("%s", summary)
}

// planFixes edits only the user's own files: not the module cache, and not what cgo has made of a file.
func (r *run) planFixes() ([]fix.Change, []finding.Finding, error) {
	own := map[string]bool{}
	for _, pkg := range r.Analysed {
		if pkg.Module.Version == "" {
			own[pkg.Dir] = true
		}
	}
	return fix.Plan(r.Findings, func(file string) bool { return own[filepath.Dir(file)] })
}

func (r *run) applyFixes() error {
	changes, remaining, err := r.planFixes()
	if err != nil || len(changes) == 0 {
		return err
	}
	for _, change := range changes {
		if err := change.Apply(); err != nil {
			return err
		}
	}
	warnf("fixed %s in %s", count(len(r.Findings)-len(remaining), "finding"), count(len(changes), "file"))
	r.Findings = remaining
	return nil
}

// printPatch keeps standard output for the patch, so the findings that it does not fix go to standard error.
func (r *run) printPatch() error {
	changes, remaining, err := r.planFixes()
	if err != nil {
		return err
	}
	report := &format.Report{Findings: remaining, Dir: r.dir}
	for _, change := range changes {
		if err := printText(change.Diff(filepath.ToSlash(report.Path(change.File)))); err != nil {
			return err
		}
	}
	return format.Text(os.Stderr, report)
}
