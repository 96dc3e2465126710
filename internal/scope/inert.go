package scope

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
)

var (
	testName = regexp.MustCompile(`^(Test|Benchmark|Fuzz|Example)`)
	// lockWord matches the names through which code takes a lock, and not Block or Clock.
	lockWord = regexp.MustCompile(`^(un|r|try)?lock|Lock|Unlock|[mM]utex|[aA]cquire|(?i:setnx)`)
)

// Inert returns the functions of file that mention no lock, or only peek under one, and that
// nothing depends on: generated ones, and tests. In many packages they are most of the code.
func Inert(file *ast.File, filename string) map[*ast.FuncDecl]bool {
	words := lockWords{}
	var isInert func(*ast.FuncDecl) bool
	switch {
	case Generated(file) && !words.appearIn(file):
		isInert = func(decl *ast.FuncDecl) bool { return decl.Name.Name != "init" }
	case strings.HasSuffix(filename, "_test.go"):
		words.learnHolders(file)
		isInert = func(decl *ast.FuncDecl) bool { return isTest(decl) && !words.matterIn(decl.Body) }
	default:
		return nil
	}
	inert := map[*ast.FuncDecl]bool{}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && isInert(decl) {
			inert[decl] = true
		}
	}
	return inert
}

func isTest(decl *ast.FuncDecl) bool { return testName.MatchString(decl.Name.Name) }

// WithBodies returns file with body in place of the bodies of funcs.
func WithBodies(file *ast.File, funcs map[*ast.FuncDecl]bool, body func(*ast.FuncDecl) *ast.BlockStmt) *ast.File {
	if len(funcs) == 0 {
		return file
	}
	changed := *file
	changed.Decls = slices.Clone(file.Decls)
	for i, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && funcs[decl] {
			changed.Decls[i] = &ast.FuncDecl{Doc: decl.Doc, Recv: decl.Recv, Name: decl.Name, Type: decl.Type, Body: body(decl)}
		}
	}
	return &changed
}

// lockWords remembers which names have to do with a lock.
type lockWords map[string]bool

// matterIn reports whether a test does more with a lock than peek under it.
func (w lockWords) matterIn(body *ast.BlockStmt) bool {
	return w.appearIn(body) && w.appearOutside(peeks(body), body)
}

func (w lockWords) appearIn(syntax ast.Node) bool { return w.appearOutside(nil, syntax) }

func (w lockWords) appearOutside(skipped map[ast.Node]bool, syntax ast.Node) (found bool) {
	ast.Inspect(syntax, func(node ast.Node) bool {
		if _, ok := node.(*ast.ExprStmt); ok && skipped[node] {
			return false
		}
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

// learnHolders adds the file's types and variables that have a mutex, and the
// functions that return one of them. A test that names these may misuse it.
func (w lockWords) learnHolders(file *ast.File) {
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range decl.Specs {
				w.learnSpec(spec)
			}
		}
	}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Type.Results != nil && w.appearIn(decl.Type.Results) {
			w[decl.Name.Name] = true
		}
	}
}

func (w lockWords) learnSpec(spec ast.Spec) {
	var names []*ast.Ident
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		names = []*ast.Ident{spec.Name}
	case *ast.ValueSpec:
		names = spec.Names
	}
	for i := 0; i < len(names) && w.appearIn(spec); i++ {
		w[names[i].Name] = true
	}
}
