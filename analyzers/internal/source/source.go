// Package source gives the rest of the engine one package as SSA, and leads
// back from SSA to the words and places of the source.
package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/internal/scope"
)

// Analyzer yields a *Package. It does no work until someone asks for Funcs,
// because every driver runs it on every dependency.
var Analyzer = &analysis.Analyzer{
	Name:       "locklintsource",
	Doc:        "builds SSA on demand for the locklint engine",
	Requires:   []*analysis.Analyzer{scope.Analyzer},
	ResultType: reflect.TypeFor[*Package](),
	Run: func(pass *analysis.Pass) (any, error) {
		return &Package{
			Fset:         pass.Fset,
			Files:        pass.Files,
			Types:        pass.Pkg,
			Info:         pass.TypesInfo,
			ExportsFacts: scope.ExportsFacts(pass),
		}, nil
	},
}

// A Package is the package under analysis.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	// ExportsFacts is false when importers do without this package's summaries.
	ExportsFacts bool

	build   sync.Once
	funcs   []*ssa.Function
	skipped []Skipped
}

// Funcs returns the functions that have a body: the package initialiser, then
// the declarations in source order, each followed by its function literals.
// Generic functions appear once, uninstantiated.
func (p *Package) Funcs() []*ssa.Function {
	p.build.Do(p.buildSSA)
	return p.funcs
}

func (p *Package) buildSSA() {
	prog := ssa.NewProgram(p.Fset, ssa.BuildSerially)
	p.createImports(prog)
	files, info := p.pruned()
	pkg := prog.CreatePackage(p.Types, files, info, false)
	pkg.Build()

	p.add(pkg.Func("init"))
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				p.add(prog.FuncValue(p.Info.Defs[decl.Name].(*types.Func)))
			}
		}
	}
}

// pruned returns the package's syntax without the bodies that cannot change a finding.
func (p *Package) pruned() ([]*ast.File, *types.Info) {
	files, info := make([]*ast.File, len(p.Files)), *p.Info
	info.FileVersions = map[*ast.File]string{}
	for i, file := range p.Files {
		inert := scope.Inert(file, p.Fset.File(file.Package).Name())
		files[i] = scope.WithBodies(file, inert, func(*ast.FuncDecl) *ast.BlockStmt { return nil })
		info.FileVersions[files[i]] = p.Info.FileVersions[file]
	}
	return files, &info
}

func (p *Package) add(fn *ssa.Function) {
	if fn == nil || len(fn.Blocks) == 0 {
		return
	}
	p.funcs = append(p.funcs, fn)
	for _, literal := range fn.AnonFuncs {
		p.add(literal)
	}
}

// IsCommand reports whether the package is a program, which nothing can import.
func (p *Package) IsCommand() bool { return p.Types.Name() == "main" }

// InTest reports whether pos lies in a _test.go file.
func (p *Package) InTest(pos token.Pos) bool {
	file := p.Fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}
