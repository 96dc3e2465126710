package suppress

import (
	"go/ast"
	"go/token"
)

// A span is a range of physical lines; //line directives play no part.
type span struct{ first, last int }

// A layout says what stands on each line of a file.
type layout struct {
	file *token.File
	// code is the position of the first code on a line.
	code map[int]token.Pos
	// nodeEnd and funcEnd give the last line of the longest node, and function, that starts on a line.
	nodeEnd, funcEnd map[int]int
}

func newLayout(tokens *token.File, file *ast.File) *layout {
	l := &layout{tokens, map[int]token.Pos{}, map[int]int{}, map[int]int{}}
	ast.Inspect(file, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); isComment || node == nil {
			return false
		}
		first, last := l.line(node.Pos()), l.line(node.End())
		l.noteCode(first, node.Pos())
		l.noteCode(last, node.End()-1)
		l.nodeEnd[first] = max(l.nodeEnd[first], last)
		switch node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			l.funcEnd[first] = max(l.funcEnd[first], last)
		}
		return true
	})
	return l
}

func (l *layout) line(pos token.Pos) int { return l.file.PositionFor(pos, false).Line }

func (l *layout) noteCode(line int, pos token.Pos) {
	if first, ok := l.code[line]; !ok || pos < first {
		l.code[line] = pos
	}
}

// subject returns the line that a comment is about: its own if it follows
// code, and otherwise the one below its group.
func (l *layout) subject(group *ast.CommentGroup, comment *ast.Comment) (line int, trailing bool) {
	own := l.line(comment.Pos())
	if code, ok := l.code[own]; ok && code < comment.Pos() {
		return own, true
	}
	return l.line(group.End()) + 1, false
}

// ignoreSpan covers one line, or the function that starts on it.
func (l *layout) ignoreSpan(group *ast.CommentGroup, comment *ast.Comment) span {
	line, _ := l.subject(group, comment)
	return span{line, max(line, l.funcEnd[line])}
}

// nolintSpan covers what golangci-lint does: a trailing comment's line, or all of the code below another.
func (l *layout) nolintSpan(group *ast.CommentGroup, comment *ast.Comment) span {
	line, trailing := l.subject(group, comment)
	if trailing {
		return span{line, line}
	}
	return span{l.line(group.Pos()), max(line-1, l.nodeEnd[line])}
}
