package source

import "github.com/locklint/locklint/internal/scope"

func init() { Analyzer.Requires = append(Analyzer.Requires, scope.Analyzer) }
