package scope

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// Analyzer yields the Verdict on a package, and hands it to importers as a fact.
var Analyzer = &analysis.Analyzer{
	Name:       "locklintscope",
	Doc:        "decides whether the locklint engine summarises a package",
	FactTypes:  []analysis.Fact{new(Verdict)},
	ResultType: reflect.TypeFor[Verdict](),
	Run:        run,
}

// AFact marks Verdict as an analysis.Fact.
func (*Verdict) AFact() {}

// ExportsFacts reports whether the engine summarises the package for its
// importers. The analyzer of pass must require Analyzer.
func ExportsFacts(pass *analysis.Pass) bool {
	return pass.ResultOf[Analyzer].(Verdict).ExportsFacts
}

func run(pass *analysis.Pass) (any, error) {
	pkg := Package{
		Path:    pass.Pkg.Path(),
		Module:  pass.Module,
		Imports: func() []Verdict { return importedVerdicts(pass) },
	}
	for _, file := range pass.Files {
		pkg.Files = append(pkg.Files, pass.Fset.File(file.FileStart).Name())
	}
	verdict, err := Decide(pkg)
	pass.ExportPackageFact(&verdict)
	return verdict, err
}

func importedVerdicts(pass *analysis.Pass) []Verdict {
	verdicts := make([]Verdict, len(pass.Pkg.Imports()))
	for i, imported := range pass.Pkg.Imports() {
		pass.ImportPackageFact(imported, &verdicts[i])
	}
	return verdicts
}
