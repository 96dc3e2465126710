package load

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var outlines = map[string]string{
	"func f() { g() }":                                 "func f() {}",
	"func f() {\n\tg()\n}\nvar x = 1":                  "func f() {\n\n}\nvar x = 1",
	"func f() { _ = \"}\\\"\" + `}\\` + '}' /* } */ }": "func f() {}",
	"func f() { // }\n}":                               "func f() {\n}",
	"func f() struct{ a int } { return g() }":          "func f() struct{ a int } {}",
	"func f[T interface{ m() }]() interface{} { g() }": "func f[T interface{ m() }]() interface{} {}",
	"func f() func() struct /**/ {} { g() }":           "func f() func() struct   {} {}",
	"func asm()\nvar x = T{1}":                         "func asm()\nvar x = T{1}",
	"func asm() /*\n*/ var x = T{1}":                   "func asm()  \n var x = T{1}",
	"var x = []func(){f, g}":                           "var x = []func(){f, g}",
	"type F func()\r\nvar x = [...]F{nil}":             "type F func()\r\nvar x = [...]F{nil}",
	"const half = 1 / 2 // comment":                    "const half = 1 / 2  ",
	"var a = 1 /* two\nlines */ var b = 2":             "var a = 1  \n var b = 2",
	"func f() { g(":                                    "func f() { g(",
}

func TestOutline(t *testing.T) {
	for src, want := range outlines {
		if got := string(outline([]byte(src))); got != want {
			t.Errorf("outline(%q) = %q, want %q", src, got, want)
		}
	}
}

// declarations lists the nodes outside function bodies, with their lines.
func declarations(src []byte) (nodes []string, err error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	ast.Inspect(file, func(node ast.Node) bool {
		if node != nil {
			nodes = append(nodes, fmt.Sprintf("%d %T", fset.PositionFor(node.Pos(), false).Line, node))
		}
		_, isBody := node.(*ast.BlockStmt)
		return !isBody
	})
	return nodes, err
}

func checkDeclarationsSurvive(t *testing.T, src []byte) {
	t.Helper()
	want, invalid := declarations(src)
	got, err := declarations(outline(slices.Clone(src)))
	if invalid == nil && (err != nil || !slices.Equal(got, want)) {
		t.Errorf("the outline has other declarations (%v) than\n%.2000s", err, src)
	}
}

func TestOutlineOfRealCode(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "go", "*", "*.go"))
	if err != nil || len(files) == 0 {
		t.Fatalf("found no source files: %v", err)
	}
	for _, file := range files {
		src, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		checkDeclarationsSurvive(t, src)
	}
}

func FuzzOutline(f *testing.F) {
	for src := range outlines {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) { checkDeclarationsSurvive(t, []byte("package p\n"+src)) })
}
