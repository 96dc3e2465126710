package setnxexpire

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/lockkey"
	"github.com/locklint/locklint/analyzers/internal/source"
)

// fold moves the TTL from a go-redis Expire into the SetNX and removes the
// Expire, if the program then compiles and does the same, only atomically.
func fold(src *source.Package, split lockkey.Pair) []analysis.SuggestedFix {
	ttl, constant := split.Other.TTL.Constant()
	// Expire would round a fraction of a second, and SetNX would not.
	if !constant || ttl%time.Second != 0 || !split.Adjacent() {
		return nil
	}
	setNX, expire := src.CallAt(split.Acquire.Pos()), src.CallAt(split.Other.Pos())
	zero, amount := durationArgument(src, setNX, "SetNX"), durationArgument(src, expire, "Expire", "PExpire")
	if zero == nil || amount == nil || src.Info.Types[amount].Value == nil || src.Info.Types[zero].Value == nil || !visibleAt(src, amount, zero.Pos()) {
		return nil
	}
	stmt := removable(src, expire)
	if stmt == nil || types.ExprString(receiver(setNX)) != types.ExprString(receiver(expire)) || orphans(src, amount, stmt, zero) {
		return nil
	}
	return []analysis.SuggestedFix{{
		Message: "Give the TTL to SetNX",
		TextEdits: []analysis.TextEdit{
			{Pos: zero.Pos(), End: zero.End(), NewText: []byte(types.ExprString(amount))},
			deletion(src, stmt),
		},
	}}
}

func receiver(call *ast.CallExpr) ast.Expr { return call.Fun.(*ast.SelectorExpr).X }

// durationArgument returns the last argument of a call of one of the methods, if that takes a Duration.
func durationArgument(src *source.Package, call *ast.CallExpr, methods ...string) ast.Expr {
	if call == nil {
		return nil
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !slices.Contains(methods, selector.Sel.Name) {
		return nil
	}
	if last := call.Args[len(call.Args)-1]; code.Is(src.Info.TypeOf(last), "time", "Duration") {
		return last
	}
	return nil
}

// visibleAt reports whether the names in expr mean the same at pos.
func visibleAt(src *source.Package, expr ast.Expr, pos token.Pos) bool {
	scope := src.Types.Scope().Innermost(pos)
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok && src.Info.Uses[name] != nil && src.Info.Uses[name].Pkg() == src.Types {
			if _, object := scope.LookupParent(name.Name, pos); object != src.Info.Uses[name] {
				return false
			}
		}
	}
	return true
}

// removable returns the statement that does nothing but call expire and handle its error.
func removable(src *source.Package, expire *ast.CallExpr) ast.Stmt {
	enclosing := src.Enclosing(expire.Lparen)
	i := slices.IndexFunc(enclosing, func(node ast.Node) bool { _, ok := node.(ast.Stmt); return ok })
	stmt := enclosing[i].(ast.Stmt)
	switch own := stmt.(type) {
	case *ast.ExprStmt:
		if !onlyError(own.X, expire) {
			return nil
		}
	case *ast.AssignStmt:
		target, ok := own.Lhs[0].(*ast.Ident)
		if !ok || len(own.Lhs) != 1 || !onlyError(own.Rhs[0], expire) {
			return nil
		}
		if test, ok := enclosing[i+1].(*ast.IfStmt); ok && own.Tok == token.DEFINE && test.Else == nil && types.ExprString(test.Cond) == target.Name+" != nil" {
			stmt, i = test, i+1
		} else if target.Name != "_" {
			return nil
		}
	default:
		return nil
	}
	block, ok := enclosing[i+1].(*ast.BlockStmt)
	if !ok {
		return nil
	}
	if len(block.List) > 1 {
		return stmt
	}
	// Alone in "if ok { ... }", it takes the if with it.
	if test, ok := enclosing[i+2].(*ast.IfStmt); ok && test.Init == nil && test.Else == nil {
		_, isFlag := test.Cond.(*ast.Ident)
		if _, inBlock := enclosing[i+3].(*ast.BlockStmt); isFlag && inBlock {
			return test
		}
	}
	return nil
}

// onlyError reports whether expr is call or call.Err().
func onlyError(expr ast.Expr, call *ast.CallExpr) bool {
	return expr == call || types.ExprString(expr) == types.ExprString(call)+".Err()"
}

// orphans reports whether a variable or an import is used only in the removed nodes.
func orphans(src *source.Package, moved ast.Expr, removed ...ast.Node) bool {
	within := func(pos token.Pos, nodes ...ast.Node) bool {
		return slices.ContainsFunc(nodes, func(node ast.Node) bool { return node.Pos() <= pos && pos < node.End() })
	}
	lost, kept := map[types.Object]bool{}, map[types.Object]bool{}
	assigned := map[ast.Node]bool{}
	for node := range ast.Preorder(src.File(moved.Pos())) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				assigned[target] = true
			}
		case *ast.Ident:
			if within(node.Pos(), removed...) && !within(node.Pos(), moved) {
				lost[src.Info.Uses[node]] = true
			} else if !assigned[node] {
				kept[src.Info.Uses[node]] = true
			}
		}
	}
	for object := range lost {
		variable, _ := object.(*types.Var)
		_, isImport := object.(*types.PkgName)
		if (isImport || variable != nil && variable.Kind() == types.LocalVar) && !kept[object] && !within(object.Pos(), removed...) {
			return true
		}
	}
	return false
}

// deletion removes stmt, and its lines if it has them to itself.
func deletion(src *source.Package, stmt ast.Stmt) analysis.TextEdit {
	edit := analysis.TextEdit{Pos: stmt.Pos(), End: stmt.End()}
	file := src.Fset.File(stmt.Pos())
	first, last := file.PositionFor(edit.Pos, false).Line, file.PositionFor(edit.End, false).Line
	if last == file.LineCount() {
		return edit
	}
	start, end := file.LineStart(first), file.LineStart(last+1)
	for node := range ast.Preorder(src.File(stmt.Pos())) {
		if start <= node.End()-1 && node.End() <= edit.Pos || edit.End <= node.Pos() && node.Pos() < end ||
			start <= node.Pos() && node.Pos() < edit.Pos || edit.End < node.End() && node.End() <= end {
			return edit
		}
	}
	return analysis.TextEdit{Pos: start, End: end}
}
