package localmutex

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/locks"
	"github.com/locklint/locklint/analyzers/internal/sharing"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// pointerReceiver offers to give the method a pointer receiver, if the copy is
// its receiver and the change is sure to compile and to alter nothing else.
func pointerReceiver(pkg *locks.Package, m sharing.Mismatch) []analysis.SuggestedFix {
	decl, ok := m.Func.Body.Syntax().(*ast.FuncDecl)
	if !ok || decl.Recv == nil || m.Kind == summary.Acquire || pkg.Paths.CopiedFrom(m.Lock.Path) != m.Func.Params[0] {
		return nil
	}
	method := m.Func.Body.Object().(*types.Func)
	// Another package may call the method on a value that has no address.
	public := method.Exported() && !pkg.Source.IsCommand() && ast.IsExported(access.ShortName(access.TypeName(method.Signature().Recv().Type())))
	if public || changesCopy(pkg, m) || !onlySelects(pkg.Source.Info, decl) || !alwaysAddressable(pkg, method) {
		return nil
	}
	pos := decl.Recv.List[0].Type.Pos()
	return []analysis.SuggestedFix{{
		Message:   "Use a pointer receiver",
		TextEdits: []analysis.TextEdit{{Pos: pos, End: pos, NewText: []byte("*")}},
	}}
}

// changesCopy reports whether the method assigns to its receiver, which a pointer would make last.
func changesCopy(pkg *locks.Package, m sharing.Mismatch) bool {
	receiver := m.Lock.Path.Object()
	for instr := range code.Instructions(m.Func.Body) {
		if store, ok := instr.(*ssa.Store); ok && store.Val != m.Func.Body.Params[0] && pkg.Paths.Of(store.Addr).Object() == receiver {
			return true
		}
	}
	return slices.ContainsFunc(m.Func.Calls, func(call *effects.Call) bool {
		return slices.ContainsFunc(call.Callee.Func.Effects, func(effect *summary.Effect) bool {
			return effect.Kind == summary.Write && call.Callee.Binding.Apply(effect.Path).Object() == receiver
		})
	})
}

// onlySelects reports whether the body uses its receiver only to reach fields and methods.
func onlySelects(info *types.Info, decl *ast.FuncDecl) bool {
	receiver, bare := info.Defs[decl.Recv.List[0].Names[0]], 0
	for node := range ast.Preorder(decl.Body) {
		switch node := node.(type) {
		case *ast.Ident:
			if info.Uses[node] == receiver {
				bare++
			}
		case *ast.SelectorExpr:
			if name, ok := node.X.(*ast.Ident); ok && info.Uses[name] == receiver {
				bare--
			}
		}
	}
	return bare == 0
}

// alwaysAddressable reports whether nothing relies on the method being in the value's method set.
func alwaysAddressable(pkg *locks.Package, method *types.Func) bool {
	info := pkg.Source.Info
	hasMethod := func(typ types.Type) bool {
		found, _, indirect := types.LookupFieldOrMethod(typ, false, method.Pkg(), method.Name())
		fn, ok := found.(*types.Func)
		return ok && fn.Origin() == method && !indirect
	}
	for selector, selection := range info.Selections {
		if selector.Sel.Name == method.Name() && hasMethod(selection.Recv()) && !info.Types[selector.X].Addressable() {
			return false
		}
	}
	for _, instance := range info.Instances {
		if slices.ContainsFunc(slices.Collect(instance.TypeArgs.Types()), hasMethod) {
			return false
		}
	}
	// SSA has no conversion for "var _ I = T{}", nor the bodies of most tests.
	for expr, value := range info.Types {
		if value.IsValue() && hasMethod(value.Type) && isUnseen(pkg, expr) {
			return false
		}
	}
	for _, f := range pkg.Funcs {
		for instr := range code.Instructions(f.Body) {
			if box, ok := instr.(*ssa.MakeInterface); ok && hasMethod(box.X.Type()) {
				return false
			}
		}
	}
	return true
}

func isUnseen(pkg *locks.Package, expr ast.Expr) bool {
	return pkg.Source.InTest(expr.Pos()) || slices.ContainsFunc(pkg.Source.Enclosing(expr.Pos()), func(node ast.Node) bool {
		spec, ok := node.(*ast.ValueSpec)
		return ok && spec.Names[0].Name == "_"
	})
}
