package load

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/locklint/locklint/internal/scope"
)

// minThinning is how many bytes of a file must be inert bodies before it is
// worth not type-checking them, and so leaving their type errors to the compiler.
const minThinning = 16 << 10

// A parsed file is ready for the type checker.
type parsed struct {
	*ast.File
	size    int  // of the source that is left
	thinned bool // its inert bodies are gone
}

// parse works in parallel, because one large package often holds up the whole run.
func (c *checker) parse(names []string) ([]parsed, error) {
	files, errs := make([]parsed, len(names)), make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			files[i], errs[i] = c.parseFile(name)
			return errs[i]
		})
	}
	if group.Wait() != nil {
		return nil, cmp.Or(errs...) // The first by name, not by time.
	}
	return files, nil
}

func (c *checker) parseFile(name string) (parsed, error) {
	file, err := parser.ParseFile(c.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return parsed{}, err
	}
	size, saved := int(file.FileEnd-file.FileStart), 0
	if size < minThinning {
		return parsed{File: file, size: size}, nil
	}
	inert := scope.Inert(file, name)
	for decl := range inert {
		saved += int(decl.Body.End() - decl.Body.Pos())
	}
	if saved < minThinning {
		return parsed{File: file, size: size}, nil
	}
	return parsed{scope.WithBodies(file, inert, endless), size - saved, true}, nil
}

// endless returns a body that fits any signature.
func endless(decl *ast.FuncDecl) *ast.BlockStmt {
	start, end := decl.Body.Lbrace, decl.Body.Rbrace
	loop := &ast.ForStmt{For: start, Body: &ast.BlockStmt{Lbrace: start, Rbrace: start}}
	return &ast.BlockStmt{Lbrace: start, List: []ast.Stmt{loop}, Rbrace: end}
}

// isIdleImport reports whether err says no more than that a thinned file has no use for an import.
func isIdleImport(err error, thinned []*ast.File) bool {
	typeErr, ok := errors.AsType[types.Error](err)
	return ok && typeErr.Soft && slices.ContainsFunc(thinned, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Pos() == typeErr.Pos })
	})
}
