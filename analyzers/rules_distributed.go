package analyzers

import "golang.org/x/tools/go/analysis"

// distributedRules check locks between processes, the most specific first.
var distributedRules = []*analysis.Analyzer{}
