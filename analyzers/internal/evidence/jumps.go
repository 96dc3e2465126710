package evidence

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/held"
)

// Jump returns the return, break, continue or goto by which a path leaves at departure.
func (w Writer) Jump(departure held.Departure) ast.Stmt {
	if len(departure.To.Preds) == 1 {
		for _, instr := range departure.To.Instrs {
			if instr.Pos().IsValid() {
				return finalJump(w.bodyAround(instr.Pos()))
			}
		}
	}
	// A branch that does nothing but jump has left no instruction behind. One that has is the way not taken.
	body := w.bodyAround(w.branchPos(code.Branch(departure.From)))
	jump := finalJump(body)
	if jump == nil {
		return nil
	}
	for instr := range code.Instructions(departure.From.Parent()) {
		if body[0].Pos() <= instr.Pos() && instr.Pos() < jump.End() {
			return nil
		}
	}
	return jump
}

// branchPos returns a place in the if statement, the case or the select's default that branch decides on.
func (w Writer) branchPos(branch *ssa.If) token.Pos {
	if branch == nil {
		return token.NoPos
	}
	switch test := branch.Cond.(type) {
	case *ssa.Phi:
		return token.NoPos
	case *ssa.Extract:
		return w.testAfter(test.Tuple.Pos())
	case *ssa.BinOp:
		if sel, ok := w.graph.Paths.Of(test.X).Root.Value.(*ssa.Select); ok && !test.Pos().IsValid() {
			return w.defaultOf(sel)
		}
	}
	return branch.Cond.Pos()
}

func (w Writer) defaultOf(sel *ssa.Select) token.Pos {
	for _, node := range w.graph.Source.Enclosing(sel.Pos()) {
		if stmt, ok := node.(*ast.SelectStmt); ok {
			if i := slices.IndexFunc(stmt.Body.List, func(clause ast.Stmt) bool { return clause.(*ast.CommClause).Comm == nil }); i >= 0 {
				return stmt.Body.List[i].Pos()
			}
			break
		}
	}
	return token.NoPos
}

// testAfter returns the if statement that has, or directly follows, the statement at pos. A test of a bare "ok" has no position of its own.
func (w Writer) testAfter(pos token.Pos) token.Pos {
	for _, node := range w.graph.Source.Enclosing(pos) {
		switch node := node.(type) {
		case *ast.IfStmt:
			return node.Pos()
		case *ast.BlockStmt:
			if next := slices.IndexFunc(node.List, func(stmt ast.Stmt) bool { return stmt.Pos() > pos }); next >= 0 {
				if test, ok := node.List[next].(*ast.IfStmt); ok {
					return test.Pos()
				}
			}
			return token.NoPos
		}
	}
	return token.NoPos
}

// bodyAround returns the statements of the innermost branch around pos.
func (w Writer) bodyAround(pos token.Pos) []ast.Stmt {
	for _, node := range w.graph.Source.Enclosing(pos) {
		switch node := node.(type) {
		case *ast.IfStmt:
			return node.Body.List
		case *ast.BlockStmt:
			return node.List
		case *ast.CaseClause:
			return node.Body
		case *ast.CommClause:
			return node.Body
		}
	}
	return nil
}

// finalJump returns the statement that ends body, if it is a jump.
func finalJump(body []ast.Stmt) ast.Stmt {
	if len(body) > 0 {
		switch last := body[len(body)-1].(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return last
		}
	}
	return nil
}
