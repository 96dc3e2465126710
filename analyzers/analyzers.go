// Package analyzers provides the locklint Analyzer and the list of its rules.
package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"
)

// Rules returns every rule. Each also works alone in a multichecker.
func Rules() []*analysis.Analyzer { return slices.Concat(mutexRules, distributedRules) }

// Analyzer runs the rules and reports their findings.
var Analyzer = &analysis.Analyzer{
	Name:     "locklint",
	Doc:      "reports misused mutexes and distributed locks",
	Requires: engines(),
	Run:      run,
}

func engines() (required []*analysis.Analyzer) {
	for _, rule := range Rules() {
		for _, engine := range rule.Requires {
			if !slices.Contains(required, engine) {
				required = append(required, engine)
			}
		}
	}
	return required
}

func run(pass *analysis.Pass) (any, error) {
	for _, rule := range Rules() {
		rulePass := *pass
		rulePass.Analyzer = rule
		rulePass.Report = func(d analysis.Diagnostic) {
			d.Message = rule.Name + ": " + d.Message
			pass.Report(d)
		}
		if _, err := rule.Run(&rulePass); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
