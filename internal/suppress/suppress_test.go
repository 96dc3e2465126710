package suppress_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/locklint/locklint/internal/suppress"
)

var options = suppress.Options{Known: []string{"red", "blue", "off"}, Enabled: []string{"red", "blue"}, Nolint: true}

// apply takes every literal in src for a finding of the rule red. It returns
// those that stay, and the problems with the directives.
func apply(src string) (reported string, problems []string, err error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "a.go", src, parser.ParseComments)
	if err != nil {
		return "", nil, err
	}
	comments := suppress.Read(fset, []*ast.File{file}, options)
	for node := range ast.Preorder(file) {
		if argument, ok := node.(*ast.BasicLit); ok && !comments.Silence("red", argument.Pos()) {
			reported += argument.Value
		}
	}
	for _, problem := range comments.Problems() {
		problems = append(problems, problem.Message)
	}
	return reported, problems, nil
}

var cases = []struct{ body, reported, problem string }{
	{"red(1) //locklint:ignore red why\nred(2)", "2", ""},
	{"//locklint:ignore red why\nred(1)\nred(2)", "2", ""},
	{"// locklint:ignore  off , red\twhy\nred(1)", "", ""},
	{"//locklint:ignore red a reason\n// on two lines\nred(1)", "", ""},
	{"//locklint:ignore red why\ngo func() {\nred(1)\n}()\nred(2)", "2", ""},
	{"go func() { //locklint:ignore red why\nred(1)\n}()", "", ""},
	{"//locklint:ignore red why\nif x {\nred(1)\n}", "1", "no red finding"},
	{"if x {\n} //locklint:ignore red why\nred(1)", "1", "no red finding"},
	{"//locklint:ignore red why\n\nred(1)", "1", "remove the directive"},
	{"red(1) //locklint:ignore red,blue why", "", "no blue finding here to ignore; take it out"},
	{"red(1) //locklint:ignore red", "1", "no reason"},
	{"red(1) //locklint:ignore red // ", "1", "no reason"},
	{"red(1) //locklint:ignore", "1", "names no rule"},
	{"red(1) //locklint:ignore because I say so", "1", `unknown rule "because"`},
	{"red(1) //locklint:ignor red why", "1", "unknown directive"},
	{"red(1) // locklint: says that this is wrong", "1", ""},
	{"red(1) //nolint:locklint\nred(2)", "2", ""},
	{"red(1) //nolint:errcheck, LockLint // why", "", ""},
	{"red(1) //nolint", "", ""},
	{"red(1) //nolint:all", "", ""},
	{"red(1) //nolint:errcheck // not locklint", "1", ""},
	{"red(1) //nolintish", "1", ""},
	{"//nolint:locklint\nif x {\nred(1)\n}\nred(2)", "2", ""},
}

func inFunction(body string) string { return "package p\n\nfunc f() {\n" + body + "\n}\n" }

func TestComments(t *testing.T) {
	for _, c := range cases {
		reported, problems, err := apply(inFunction(c.body))
		if err != nil {
			t.Fatal(err)
		}
		if all := strings.Join(problems, "\n"); reported != c.reported || (all == "") != (c.problem == "") || !strings.Contains(all, c.problem) {
			t.Errorf("%s\ngot findings %q and problems %q, want %q and %q", c.body, reported, problems, c.reported, c.problem)
		}
	}
}

func TestNolintAboveThePackageClauseCoversTheFile(t *testing.T) {
	if reported, _, err := apply("//nolint:locklint\n" + inFunction("red(1)")); err != nil || reported != "" {
		t.Errorf("got findings %q and error %v", reported, err)
	}
}

func FuzzDirective(f *testing.F) {
	for _, seed := range []string{"red why", " red,blue why", "red", "red,", ",,", "off\u00a0why", "red //nolint"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		src := inFunction("red(1) //locklint:ignore " + text)
		reported, problems, err := apply(src)
		if err != nil || strings.ContainsAny(text, "\r\n") {
			return
		}
		if reported == "" && !strings.Contains(text, "red") {
			t.Error("it silences a rule that it does not name")
		}
		if reported != "" && len(problems) == 0 && !strings.Contains(text, "off") {
			t.Error("it neither works nor is reported")
		}
		onWindows, windowsProblems, err := apply("\uFEFF" + strings.ReplaceAll(src, "\n", "\r\n"))
		if err != nil || onWindows != reported || !slices.Equal(windowsProblems, problems) {
			t.Errorf("saved on Windows it gives %q, %q, %v, not %q, %q", onWindows, windowsProblems, err, reported, problems)
		}
	})
}
