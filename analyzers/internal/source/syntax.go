package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"

	"golang.org/x/tools/go/ast/astutil"
)

// File returns the file of this package that contains pos, or nil.
func (p *Package) File(pos token.Pos) *ast.File {
	for _, file := range p.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// Enclosing returns the syntax around pos, innermost first.
func (p *Package) Enclosing(pos token.Pos) []ast.Node {
	file := p.File(pos)
	if file == nil {
		return nil
	}
	nodes, _ := astutil.PathEnclosingInterval(file, pos, pos+1)
	return nodes
}

// CallAt returns the call that an SSA instruction at pos stands for, or nil.
// SSA places a call at its parenthesis, and go and defer at their keyword.
func (p *Package) CallAt(pos token.Pos) *ast.CallExpr {
	for _, node := range p.Enclosing(pos) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if node.Lparen == pos {
				return node
			}
		case *ast.DeferStmt:
			if node.Defer == pos {
				return node.Call
			}
		case *ast.GoStmt:
			if node.Go == pos {
				return node.Call
			}
		}
	}
	return nil
}

// Start moves the position of an SSA instruction, which marks an operator or
// a parenthesis, to the start of its expression, where a reader expects it.
func (p *Package) Start(pos token.Pos) token.Pos {
	nodes := p.Enclosing(pos)
	if len(nodes) < 2 {
		return pos
	}
	if selector, ok := nodes[1].(*ast.SelectorExpr); ok && selector.Sel == nodes[0] {
		return selector.Pos()
	}
	switch nodes[0].(type) {
	case *ast.CallExpr, *ast.IndexExpr, *ast.CompositeLit, *ast.KeyValueExpr, *ast.SendStmt:
		return nodes[0].Pos()
	}
	return pos
}

// Place spells pos as "pkg/file.go:line". Facts carry places in this form: it
// is the same in every driver and in every checkout.
func (p *Package) Place(pos token.Pos) string {
	position := p.Fset.Position(pos)
	return fmt.Sprintf("%s/%s:%d", p.Types.Name(), filepath.Base(position.Filename), position.Line)
}
