package load

import (
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The go command lists one package up to three ways: plain, with its tests, and as a
// copy that imports some other package's test variant. That is often half of a project.
// The engine's facts do not depend on test files, so one load can serve for all three.

// twins are the nodes that may stand in for a node.
type twins[Result any] struct {
	// variant is this package with its tests.
	variant *node[Result]
	// original is the plain package of a copy, and tested the one whose tests it is copied for.
	original, tested *node[Result]
	dotImports       func() []string
}

// linkTwins fills in the twins of all that roots import.
func linkTwins[Result any](roots []*node[Result], nodeOf func(*Package) *node[Result]) {
	done, open := map[*node[Result]]bool{}, map[*node[Result]]bool{}
	// visit reports false if n leads back to a package that is waiting for its test variant.
	var visit func(n *node[Result]) bool
	visit = func(n *node[Result]) bool {
		if done[n] || open[n] {
			return done[n]
		}
		open[n] = true
		defer delete(open, n)
		for _, spelled := range slices.Sorted(maps.Keys(n.imports)) {
			if !visit(n.imports[spelled]) {
				return false
			}
		}
		// Tests may import what imports their package's importers, and then someone has to go first.
		if n.withTests != nil && n.isOwn() && visit(nodeOf(n.withTests)) {
			n.variant = nodeOf(n.withTests)
		}
		if n.copyOf != nil && n.copiedFor != nil && visit(nodeOf(n.copyOf)) {
			n.original, n.tested = nodeOf(n.copyOf), nodeOf(n.copiedFor)
		}
		done[n] = true
		return true
	}
	for _, root := range roots {
		if root.WithoutTests != nil {
			root = nodeOf(root.WithoutTests)
		}
		visit(root)
	}
}

func (p *Package) isOwn() bool { return p.Module.Path != "" && p.Module.Version == "" }

// standIn returns the node that importers cannot tell from n, or nil.
func (w *walker[Result]) standIn(n *node[Result]) *node[Result] {
	switch {
	case n.variant != nil && !n.isDotImported():
		if with := n.variant.load(); with.err == nil && !w.extendsTypes(with.types) {
			return n.variant
		}
	case n.original != nil && n.tested.variant != nil:
		if with := n.tested.variant.load(); with.err == nil && n.tested.load().types == with.types {
			return n.original
		}
	}
	return nil
}

// isDotImported reports whether the names in the package's tests could clash with an importer's.
func (n *node[Result]) isDotImported() bool {
	return slices.ContainsFunc(n.importers, func(importer *node[Result]) bool { return slices.Contains(importer.dotImports(), n.Path) })
}

func (n *node[Result]) readDotImports() (paths []string) {
	for _, name := range n.Files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly|parser.SkipObjectResolution)
		for i := 0; err == nil && i < len(file.Imports); i++ { // Loading the file reports the error.
			if spec := file.Imports[i]; spec.Name != nil && spec.Name.Name == "." {
				path, _ := strconv.Unquote(spec.Path.Value)
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// extendsTypes reports whether the tests in pkg give one of its exported types an
// exported method, and so change which interfaces importers would see it implement.
func (c *checker) extendsTypes(pkg *types.Package) bool {
	inTest := func(object types.Object) bool {
		return strings.HasSuffix(c.fset.File(object.Pos()).Name(), "_test.go")
	}
	for _, name := range pkg.Scope().Names() {
		object, isType := pkg.Scope().Lookup(name).(*types.TypeName)
		if !isType || !object.Exported() || inTest(object) {
			continue
		}
		if named, ok := object.Type().(*types.Named); ok {
			for method := range named.Methods() {
				if method.Exported() && inTest(method) {
					return true
				}
			}
		}
	}
	return false
}
