package analyzers

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/source"
	"github.com/locklint/locklint/internal/finding"
	"github.com/locklint/locklint/internal/scope"
	"github.com/locklint/locklint/internal/suppress"
)

// These categories are reported like rules, but concern the run and not a lock.
const (
	// Ignore is the category of a faulty or unused ignore directive.
	Ignore = "ignore"
	// NotAnalysed is the category of a function that is past a limit of the engine.
	NotAnalysed = "notanalysed"
)

// URL returns the address of the page about a rule or category.
func URL(category string) string {
	return "https://github.com/locklint/locklint/blob/main/docs/rules/" + category + ".md"
}

// report is the one path from the rules to a driver.
func report(pass *analysis.Pass, config *Config) error {
	rules, err := config.Selected()
	if err != nil {
		return err
	}
	handWritten := slices.DeleteFunc(slices.Clone(pass.Files), scope.Generated)
	if len(handWritten) == 0 {
		return nil
	}
	found, err := runRules(pass, rules)
	if err != nil {
		return err
	}
	found = append(found, notAnalysed(pass)...)
	comments := suppress.Read(pass.Fset, handWritten, suppress.Options{
		Known:   append(names(Rules()), NotAnalysed),
		Enabled: append(names(rules), NotAnalysed),
		Nolint:  !config.LeaveNolint,
	})
	found = onePerPosition(found, comments)
	for _, problem := range comments.Problems() {
		problem.Category = Ignore
		found = append(found, problem)
	}
	sortByPlace(pass.Fset, found)
	for _, d := range found {
		pass.Report(labelled(d))
	}
	return nil
}

func runRules(pass *analysis.Pass, rules []*analysis.Analyzer) (found []analysis.Diagnostic, err error) {
	for _, rule := range rules {
		rulePass := *pass
		rulePass.Analyzer = rule
		rulePass.Report = func(d analysis.Diagnostic) {
			d.Category = rule.Name
			found = append(found, d)
		}
		if _, err := rule.Run(&rulePass); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// notAnalysed names the functions that the engines gave up on while the rules ran.
func notAnalysed(pass *analysis.Pass) (found []analysis.Diagnostic) {
	for _, skipped := range pass.ResultOf[source.Analyzer].(*source.Package).Skipped() {
		found = append(found, analysis.Diagnostic{
			Pos:      cmp.Or(skipped.Pos, pass.Files[0].Package), // The package initialiser has no position.
			Category: NotAnalysed,
			Message:  fmt.Sprintf("%s was not analysed: %s", skipped.Func, skipped.Reason),
		})
	}
	return found
}

// onePerPosition keeps the first finding at each position. They all describe
// one bug, so to silence any of them silences the position.
func onePerPosition(found []analysis.Diagnostic, comments *suppress.Comments) (kept []analysis.Diagnostic) {
	closed := map[token.Pos]bool{}
	for _, d := range found {
		if comments.Silence(d.Category, d.Pos) {
			closed[d.Pos] = true
		}
	}
	for _, d := range found {
		if !closed[d.Pos] {
			closed[d.Pos] = true
			kept = append(kept, d)
		}
	}
	return kept
}

// sortByPlace goes by file name because drivers parse files in no fixed order.
func sortByPlace(fset *token.FileSet, found []analysis.Diagnostic) {
	slices.SortStableFunc(found, func(a, b analysis.Diagnostic) int {
		return cmp.Or(cmp.Compare(fset.File(a.Pos).Name(), fset.File(b.Pos).Name()), cmp.Compare(a.Pos, b.Pos))
	})
}

func labelled(d analysis.Diagnostic) analysis.Diagnostic {
	d.Message = d.Category + ": " + finding.Printable(d.Message)
	d.URL = URL(d.Category)
	d.Related = slices.Clone(d.Related)
	for i := range d.Related {
		d.Related[i].Message = finding.Printable(d.Related[i].Message)
	}
	return d
}
