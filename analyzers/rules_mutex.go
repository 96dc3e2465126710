package analyzers

import "golang.org/x/tools/go/analysis"

// mutexRules check locks within one process, the most specific first.
var mutexRules = []*analysis.Analyzer{}
