// Package synth writes correct Go projects that grow in one direction each, to show how cost scales.
package synth

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Shape is a family of projects.
type Shape struct {
	Name string
	// Size is large enough for analysis to outweigh start-up.
	Size  int
	files func(n int) map[string]string
}

// Shapes holds one Shape for each direction. They grow in functions, not in
// methods of one type, which go/types itself looks up in linear time.
var Shapes = []Shape{
	{"packages", 200, packages},
	{"functions", 5000, functions},
	{"branches", 200, branches},
	{"locks", 200, locks},
	{"depth", 3000, depth},
	{"recursion", 2000, recursion},
	{"edges", 3000, edges},
}

// Write creates the project of size n, as the module "synth", in dir.
func (s Shape) Write(dir string, n int) error {
	files := s.files(n)
	files["go.mod"] = "module synth\n\ngo 1.27\n"
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Chain is a line of packages, p0 to p(n-1), in which each calls the one before under a lock of its own.
var Chain = Shapes[0]

// Findings is a project with n findings, each with a fix.
var Findings = Shape{"findings", 10_000, func(n int) map[string]string {
	files := map[string]string{}
	const perPackage = 100
	for i := range n / perPackage {
		files[fmt.Sprintf("p%d/p.go", i)] = store + repeat(perPackage, "\nfunc (s *Store) F%[1]d() {\n\ts.mu.Lock()\n\tdefer s.mu.Lock()\n\ts.n++\n}\n")
	}
	return files
}}

const store = `package p

import "sync"

type Store struct {
	mu sync.Mutex
	n  int
}
`

// repeat formats text n times, with the index and the one after it.
func repeat(n int, text string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, text, i, i+1)
	}
	return out.String()
}

func onePackage(parts ...string) map[string]string {
	return map[string]string{"p.go": store + strings.Join(parts, "")}
}

func packages(n int) map[string]string {
	const link = `package p

import (
	"sync"

	before "synth/p%d"
)

var (
	mu sync.Mutex
	n  int
)

func Work() {
	mu.Lock()
	defer mu.Unlock()
	n++
	before.Work()
}
`
	files := map[string]string{"p0/p.go": "package p\n\nfunc Work() {}\n"}
	for i := 1; i < n; i++ {
		files[fmt.Sprintf("p%d/p.go", i)] = fmt.Sprintf(link, i-1)
	}
	return files
}

func functions(n int) map[string]string {
	return onePackage(repeat(n, "func F%[1]d(s *Store, x int) int {\ns.mu.Lock()\ndefer s.mu.Unlock()\nif x > %[2]d {\ns.n++\n}\nreturn s.n\n}\n"))
}

// copies of a growing function keep it within the engine's limits at a size that takes measurable time.
const copies = 20

func branches(n int) map[string]string {
	body := repeat(n, "if on[%[1]d] {\ns.mu.Lock()\ns.n += %[2]d\ns.mu.Unlock()\n}\n")
	return onePackage(repeat(copies, "func (s *Store) F%[1]d(on []bool) {\n"+body+"}\n"))
}

func locks(n int) map[string]string {
	body := repeat(n, "s%[1]d.mu.Lock()\ns%[1]d.n++\ns%[1]d.mu.Unlock()\n")
	return onePackage(repeat(n, "var s%[1]d Store\n"), repeat(copies, "func F%[1]d() {\n"+body+"}\n"))
}

func depth(n int) map[string]string {
	return onePackage(
		repeat(n, "func f%[1]d(s *Store) {\nother%[1]d.Lock()\nother%[1]d.Unlock()\ns.n++\nf%[2]d(s)\n}\nvar other%[1]d sync.Mutex\n"),
		fmt.Sprintf("func f%d(s *Store) {}\nfunc (s *Store) Start() {\ns.mu.Lock()\ndefer s.mu.Unlock()\nf0(s)\n}\n", n))
}

func recursion(n int) map[string]string {
	return onePackage(
		repeat(n, "func F%[1]d(s *Store, x int) {\ns.mu.Lock()\ns.n++\ns.mu.Unlock()\nif x > 0 {\nF%[2]d(s, x-1)\nF0(s, x-2)\n}\n}\n"),
		fmt.Sprintf("func F%d(s *Store, x int) { F0(s, x) }\n", n))
}

func edges(n int) map[string]string {
	return onePackage(
		repeat(n+1, "var m%[1]d sync.Mutex\n"),
		repeat(n, "func F%[1]d() {\nm%[1]d.Lock()\ndefer m%[1]d.Unlock()\nm%[2]d.Lock()\ndefer m%[2]d.Unlock()\n}\n"))
}
