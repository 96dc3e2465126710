package load

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"runtime"
	"slices"
	"strconv"

	"github.com/locklint/locklint/internal/scope"
)

// A Unit is a package that has been type-checked.
type Unit struct {
	*Package
	Root    bool
	Verdict scope.Verdict
	Fset    *token.FileSet
	Sizes   types.Sizes
	Types   *types.Package
	Syntax  []*ast.File
	Info    *types.Info // nil without bodies
}

// HasBodies reports whether the unit was read in full, and not as declarations alone.
func (u *Unit) HasBodies() bool { return u.Root || u.Verdict.ExportsFacts }

type checker struct {
	fset      *token.FileSet
	sizes     types.Sizes
	toolchain string // the version of the go command
}

// parseOutline parses the declarations of unit and returns the imports that
// they use. The others, with all that they import, need not be loaded.
func (c *checker) parseOutline(unit *Unit) ([]string, error) {
	var needed []string
	for _, name := range unit.Files {
		src, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(c.fset, name, outline(src), parser.SkipObjectResolution)
		if err != nil && !c.lenient(unit) {
			return nil, c.explain(unit, err)
		}
		unit.Syntax = append(unit.Syntax, file)
		needed = append(needed, usedImports(file, unit.Imports)...)
	}
	slices.Sort(needed)
	return slices.Compact(needed), nil
}

// qualifiers returns the names in syntax that may refer to an import. Local
// variables are among them unless the parser has resolved identifiers.
func qualifiers(syntax ast.Node) map[string]bool {
	names := map[string]bool{}
	for node := range ast.Preorder(syntax) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil {
				names[name.Name] = true
			}
		}
	}
	return names
}

func usedImports(file *ast.File, imports map[string]*Package) (used []string) {
	mentioned := qualifiers(file)
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
		imported := imports[path]
		if imported == nil {
			continue
		}
		name := imported.Name
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == "." || mentioned[name] || imported.Err != nil {
			used = append(used, path)
		}
	}
	return used
}

func (c *checker) check(unit *Unit, imports map[string]*types.Package) error {
	if unit.Path == "unsafe" {
		unit.Types, unit.Syntax = types.Unsafe, nil
		return nil
	}
	var errs []error
	var thinned []*ast.File
	config := types.Config{
		Importer:         importer{unit, imports},
		Sizes:            c.sizes,
		IgnoreFuncBodies: !unit.HasBodies(),
		FakeImportC:      !unit.HasBodies(),
		Error: func(err error) {
			if !isIdleImport(err, thinned) {
				errs = append(errs, err)
			}
		},
	}
	if unit.HasBodies() {
		files, err := c.parse(unit.Files)
		if err != nil {
			return c.explain(unit, err)
		}
		size := 0
		for _, file := range files {
			unit.Syntax, size = append(unit.Syntax, file.File), size+file.size
			if file.thinned {
				thinned = append(thinned, file.File)
			}
		}
		config.GoVersion, unit.Info = unit.language(), newInfo(size)
	}
	unit.Types, _ = config.Check(unit.Path, c.fset, unit.Syntax, unit.Info)
	if len(errs) > 0 && !c.lenient(unit) {
		return c.explain(unit, errs[0])
	}
	return nil
}

// language returns the version of Go that the package is written in, or "" for the latest.
func (p *Package) language() string {
	if p.Module.Path == "" {
		return ""
	}
	return "go" + cmp.Or(p.Module.GoVersion, "1.16") // The default of a go.mod file.
}

// explain cuts err down to its first cause, and adds the remedy if that may be the age of this binary.
func (c *checker) explain(unit *Unit, err error) error {
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		err = list[0]
	}
	return cmp.Or(CheckVersion(cmp.Or(unit.language(), c.toolchain)), err)
}

// lenient reports whether unit is a dependency in a standard library newer than
// this binary. Declarations that we cannot read there are ones that a project
// written in an older Go has no use for.
func (c *checker) lenient(unit *Unit) bool {
	return !unit.HasBodies() && unit.language() == "" && CheckVersion(c.toolchain) != nil
}

// CheckVersion returns an error if code for goVersion may be too new for the type checker in this binary.
func CheckVersion(goVersion string) error {
	if wanted, built := version.Lang(goVersion), version.Lang(runtime.Version()); built != "" && version.Compare(wanted, built) > 0 {
		return fmt.Errorf("this code needs %s, but locklint was built with %s: rebuild locklint with %[1]s or later", wanted, built)
	}
	return nil
}

// newInfo sizes the two largest maps for that much source, which spares growing them.
func newInfo(size int) *types.Info {
	const bytesPerExpr, bytesPerUse = 12, 17
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/bytesPerExpr),
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         make(map[*ast.Ident]types.Object, size/bytesPerUse),
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

type importer struct {
	unit   *Unit
	loaded map[string]*types.Package
}

// Import gives an empty package for an import that no declaration uses.
func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.loaded[path]; pkg != nil {
		return pkg, nil
	}
	unused := i.unit.Imports[path]
	if unused == nil {
		return nil, errors.New("the go command does not list it")
	}
	pkg := types.NewPackage(unused.Path, unused.Name)
	pkg.MarkComplete()
	return pkg, nil
}
