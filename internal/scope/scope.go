// Package scope decides whose function bodies can change a finding in another
// package. The engine and the standalone loader share the decision, so every
// driver sees the same facts.
package scope

import "golang.org/x/tools/go/analysis"

// ExportsFacts reports whether the engine summarises the package for its importers.
func ExportsFacts(pass *analysis.Pass) bool {
	return pass.Module != nil && pass.Module.Path != ""
}
