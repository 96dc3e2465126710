// Package analyzers provides the locklint Analyzer and the list of its rules.
package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/source"
)

// Rules returns every rule, the most specific first. Each also works alone in a multichecker.
func Rules() []*analysis.Analyzer { return slices.Concat(mutexRules, distributedRules) }

// Analyzer runs the rules and reports their findings. Its flags are -enable and -disable.
var Analyzer = func() *analysis.Analyzer {
	config := new(Config)
	analyzer := New(config)
	config.RegisterFlags(&analyzer.Flags)
	return analyzer
}()

// New returns an Analyzer without flags. It reads config each time that it runs.
func New(config *Config) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "locklint",
		Doc:      "reports misused mutexes and distributed locks",
		URL:      "https://github.com/locklint/locklint",
		Requires: engines(),
		Run:      func(pass *analysis.Pass) (any, error) { return nil, report(pass, config) },
	}
}

func engines() []*analysis.Analyzer {
	required := []*analysis.Analyzer{source.Analyzer}
	for _, rule := range Rules() {
		for _, engine := range rule.Requires {
			if !slices.Contains(required, engine) {
				required = append(required, engine)
			}
		}
	}
	return required
}
