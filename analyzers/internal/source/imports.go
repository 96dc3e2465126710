package source

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// createImports adds the direct imports to prog, each with only the functions
// and variables that this package mentions. Left to itself, SSA creates every
// member of every import, which costs as much as building the code.
func (p *Package) createImports(prog *ssa.Program) {
	mentioned := map[*types.Package][]*ast.Ident{}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	seen := map[types.Object]bool{}
	for name, object := range p.Info.Uses {
		if object = importedMember(object, p.Types); object != nil && !seen[object] {
			seen[object], info.Defs[name] = true, object
			mentioned[object.Pkg()] = append(mentioned[object.Pkg()], name)
		}
	}
	for _, imported := range p.Types.Imports() {
		// SSA turns each name of a constant declaration into a member without
		// syntax, whatever its object is, just as it does for export data.
		members := &ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{&ast.ValueSpec{Names: mentioned[imported]}}}
		prog.CreatePackage(imported, []*ast.File{{Decls: []ast.Decl{members}}}, info, true)
	}
}

// importedMember returns the declaration of object if it is a function, a
// concrete method or a package-level variable of a package other than own.
func importedMember(object types.Object, own *types.Package) types.Object {
	if object.Pkg() == nil || object.Pkg() == own {
		return nil
	}
	switch object := object.(type) {
	case *types.Func:
		if receiver := object.Signature().Recv(); receiver == nil || !types.IsInterface(receiver.Type()) {
			return object.Origin()
		}
	case *types.Var:
		if object.Kind() == types.PackageVar {
			return object
		}
	}
	return nil
}
