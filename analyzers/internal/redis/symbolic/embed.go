package symbolic

import (
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/source"
)

// embedded returns the content of a go:embed variable, or nil.
func embedded(pkg *source.Package, variable types.Object) *term.Term {
	const maxSize = 64 << 10
	_, isBytes := variable.Type().Underlying().(*types.Slice)
	if !isBytes && !code.IsBasic(variable.Type(), types.IsString) {
		return nil
	}
	name := embedPattern(pkg.Enclosing(variable.Pos()))
	if name == "" {
		return nil
	}
	// Pass.ReadFile refuses embedded files.
	path := filepath.Join(filepath.Dir(pkg.Fset.File(variable.Pos()).Name()), name)
	if info, err := os.Stat(path); err != nil || info.Size() > maxSize {
		return nil
	}
	content, err := os.ReadFile(path) //nolint:gosec // The compiler embeds the same file.
	if err != nil {
		return nil
	}
	return term.String(string(content))
}

func embedPattern(enclosing []ast.Node) string {
	for _, node := range enclosing {
		var doc *ast.CommentGroup
		switch node := node.(type) {
		case *ast.ValueSpec:
			doc = node.Doc
		case *ast.GenDecl:
			doc = node.Doc
		}
		if doc == nil {
			continue
		}
		for _, comment := range doc.List {
			if pattern, ok := strings.CutPrefix(comment.Text, "//go:embed"); ok {
				return strings.Trim(pattern, " \t\r\"`")
			}
		}
	}
	return ""
}
