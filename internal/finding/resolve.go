package finding

import (
	"bytes"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Resolve turns the diagnostics of the package at path into findings.
func Resolve(fset *token.FileSet, path string, files []*ast.File, diagnostics []analysis.Diagnostic) ([]Finding, error) {
	r := resolver{fset: fset, syntax: map[*token.File]*ast.File{}, text: map[*token.File][]byte{}}
	for _, file := range files {
		r.syntax[fset.File(file.FileStart)] = file
	}
	findings := make([]Finding, len(diagnostics))
	for i, d := range diagnostics {
		code, err := r.code(d.Pos)
		if err != nil {
			return nil, err
		}
		findings[i] = Finding{
			Rule:     d.Category,
			Note:     Note{r.location(d.Pos, d.End), strings.TrimPrefix(d.Message, d.Category+": ")},
			URL:      d.URL,
			Fix:      r.fix(d.SuggestedFixes),
			Identity: Identity{Package: path, Function: r.function(d.Pos), Rule: d.Category, Code: code},
		}
		for _, related := range d.Related {
			findings[i].Related = append(findings[i].Related, Note{r.location(related.Pos, related.End), related.Message})
		}
	}
	return findings, nil
}

type resolver struct {
	fset   *token.FileSet
	syntax map[*token.File]*ast.File
	text   map[*token.File][]byte
}

// location follows //line directives, as go vet does. They may leave the column unknown.
func (r resolver) location(pos, end token.Pos) Location {
	from, to := r.fset.Position(pos), r.fset.Position(end)
	if end < pos || to.Filename != from.Filename || to.Line < from.Line {
		to = from
	}
	return Location{from.Filename, from.Line, max(from.Column, 1), to.Line, max(to.Column, 1)}
}

func (r resolver) fix(suggested []analysis.SuggestedFix) *Fix {
	if len(suggested) == 0 {
		return nil
	}
	fix := &Fix{Message: suggested[0].Message}
	for _, edit := range suggested[0].TextEdits {
		file := r.fset.File(edit.Pos)
		fix.Edits = append(fix.Edits, Edit{file.Name(), file.Offset(edit.Pos), file.Offset(max(edit.Pos, edit.End)), string(edit.NewText)})
	}
	return fix
}

func (r resolver) function(pos token.Pos) string {
	file := r.syntax[r.fset.File(pos)]
	if file == nil {
		return ""
	}
	i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() > pos })
	if i == len(file.Decls) || file.Decls[i].Pos() > pos {
		return ""
	}
	decl, ok := file.Decls[i].(*ast.FuncDecl)
	if !ok {
		return ""
	}
	if decl.Recv == nil {
		return decl.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(decl.Recv.List[0].Type), "[")
	return strings.Trim(receiver, "(*)") + "." + decl.Name.Name
}

// code returns the line at pos without its comments and spacing.
func (r resolver) code(pos token.Pos) (string, error) {
	file := r.fset.File(pos)
	if r.text[file] == nil {
		text, err := os.ReadFile(file.Name())
		if err != nil {
			return "", err
		}
		r.text[file] = text
	}
	start := file.Offset(file.LineStart(file.PositionFor(pos, false).Line))
	line, _, _ := bytes.Cut(r.text[file][min(start, len(r.text[file])):], []byte("\n"))
	return tokens(bytes.TrimSpace(line)), nil
}

// tokens joins the tokens of line, with a space only between words.
func tokens(line []byte) string {
	var (
		s         scanner.Scanner
		code      strings.Builder
		afterWord bool
	)
	s.Init(token.NewFileSet().AddFile("", -1, len(line)), line, nil, 0)
	for {
		_, tok, text := s.Scan()
		if tok == token.EOF {
			return code.String()
		}
		isWord := !tok.IsOperator()
		if isWord && afterWord {
			code.WriteByte(' ')
		}
		if text == "" {
			text = tok.String()
		}
		if text != "\n" { // A semicolon that the scanner has inserted.
			code.WriteString(text)
		}
		afterWord = isWord
	}
}
