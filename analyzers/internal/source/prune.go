package source

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"github.com/locklint/locklint/internal/scope"
)

var (
	testName = regexp.MustCompile(`^(Test|Benchmark|Fuzz|Example)`)
	// lockWord matches the names through which code takes a lock, and not Block or Clock.
	lockWord = regexp.MustCompile(`^(un|r|try)?lock|Lock|Unlock|[mM]utex|[aA]cquire|(?i:setnx)`)
)

// pruned returns the package's syntax without the bodies that say nothing
// about locks and that nothing depends on: those of generated files, and test
// functions. In many packages they are most of the code.
func (p *Package) pruned() ([]*ast.File, *types.Info) {
	files, info := slices.Clone(p.Files), *p.Info
	info.FileVersions = map[*ast.File]string{}
	words := lockWords{}
	for i, file := range p.Files {
		switch {
		case scope.Generated(file) && !words.appearIn(file):
			files[i] = withoutBodies(file, func(decl *ast.FuncDecl) bool { return decl.Name.Name != "init" })
		case p.InTest(file.Package) && !slices.ContainsFunc(file.Decls, words.declaresLock):
			files[i] = withoutBodies(file, func(decl *ast.FuncDecl) bool {
				return testName.MatchString(decl.Name.Name) && decl.Body != nil && !words.appearIn(decl.Body)
			})
		}
		info.FileVersions[files[i]] = p.Info.FileVersions[file]
	}
	return files, &info
}

func withoutBodies(file *ast.File, drop func(*ast.FuncDecl) bool) *ast.File {
	pruned := *file
	pruned.Decls = slices.Clone(file.Decls)
	for i, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && drop(decl) {
			pruned.Decls[i] = &ast.FuncDecl{Recv: decl.Recv, Name: decl.Name, Type: decl.Type}
		}
	}
	return &pruned
}

// lockWords remembers which names match lockWord.
type lockWords map[string]bool

func (w lockWords) appearIn(syntax ast.Node) (found bool) {
	ast.Inspect(syntax, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			matches, known := w[name.Name]
			if !known {
				matches = lockWord.MatchString(name.Name)
				w[name.Name] = matches
			}
			found = found || matches
		}
		return !found
	})
	return found
}

// declaresLock reports whether decl is a type or variable with a mutex, which any test in its file may misuse.
func (w lockWords) declaresLock(decl ast.Decl) bool {
	_, general := decl.(*ast.GenDecl)
	return general && w.appearIn(decl)
}
