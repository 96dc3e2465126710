// Package rule turns a query on the engine into an analysis.Analyzer.
package rule

import (
	"go/parser"
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const docsURL = "https://github.com/locklint/locklint/blob/main/docs/rules/"

// New returns the rule that docFile, the text of its doc.go, describes. The
// rule is named after that package. check queries the result of engine.
func New[Result any](docFile string, engine *analysis.Analyzer, check func(*analysis.Pass, Result)) *analysis.Analyzer {
	file, err := parser.ParseFile(token.NewFileSet(), "doc.go", docFile, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil {
		panic(err) // The compiler has accepted the same file.
	}
	name := file.Name.Name
	return &analysis.Analyzer{
		Name:     name,
		Doc:      strings.TrimPrefix(file.Doc.Text(), "Package "+name+" "),
		URL:      docsURL + name + ".md",
		Requires: []*analysis.Analyzer{engine},
		Run: func(pass *analysis.Pass) (any, error) {
			check(pass, pass.ResultOf[engine].(Result))
			return nil, nil
		},
	}
}
