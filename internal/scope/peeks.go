package scope

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// peeks returns the Lock and Unlock statements around each section of body that only
// looks at an object or assigns to it. Tests are full of these, and with no call
// or jump between the two, they cannot go wrong.
func peeks(body *ast.BlockStmt) map[ast.Node]bool {
	found := map[ast.Node]bool{}
	for node := range ast.Preorder(body) {
		block, ok := node.(*ast.BlockStmt)
		for i := 0; ok && i < len(block.List); i++ {
			mutex, method := methodCall(block.List[i])
			if method != "Lock" && method != "RLock" {
				continue
			}
			rest := block.List[i+1:]
			if end := slices.IndexFunc(rest, passesControl); end >= 0 && isUnlock(rest[end], mutex, method) {
				found[block.List[i]], found[rest[end]] = true, true
			}
		}
	}
	return found
}

// methodCall takes apart a statement that calls a method of a field.
func methodCall(stmt ast.Stmt) (field *ast.SelectorExpr, method string) {
	if expr, ok := stmt.(*ast.ExprStmt); ok {
		if call, ok := expr.X.(*ast.CallExpr); ok {
			if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
				if field, ok := selector.X.(*ast.SelectorExpr); ok {
					return field, selector.Sel.Name
				}
			}
		}
	}
	return nil, ""
}

func isUnlock(stmt ast.Stmt, mutex ast.Expr, lock string) bool {
	field, method := methodCall(stmt)
	return method == strings.Replace(lock, "Lock", "Unlock", 1) && types.ExprString(field) == types.ExprString(mutex)
}

// passesControl reports whether stmt jumps, or calls anything but a built-in function.
func passesControl(stmt ast.Stmt) bool {
	for node := range ast.Preorder(stmt) {
		switch node := node.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return true
		case *ast.CallExpr:
			if name, ok := node.Fun.(*ast.Ident); !ok || types.Universe.Lookup(name.Name) == nil {
				return true
			}
		}
	}
	return false
}
