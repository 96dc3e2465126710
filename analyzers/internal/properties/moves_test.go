package properties

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A scenario is a program whose SECTION, statements about s, can be moved.
type scenario struct {
	// decls declares S. It goes with the section, and uses stays behind.
	decls, uses string
	// wrong is the section with the bug, and right without.
	wrong, right string
}

var scenarios = map[string]scenario{
	"localmutex": {
		decls: "type S struct { Mu sync.Mutex; N int }",
		uses:  "func Use(s *S) { for range 2 { go func() { SECTION }() } }",
		wrong: "var mu sync.Mutex; mu.Lock(); s.N++; mu.Unlock()",
		right: "s.Mu.Lock(); s.N++; s.Mu.Unlock()",
	},
	"instancemutex": {
		decls: "type S struct { Own sync.Mutex; Common *sync.Mutex; M map[int]int }",
		uses:  "func Use(mu *sync.Mutex, m map[int]int) { for range 2 { s := &S{Common: mu, M: m}; go func() { SECTION }() } }",
		wrong: "s.Own.Lock(); s.M[0]++; s.Own.Unlock()",
		right: "s.Common.Lock(); s.M[0]++; s.Common.Unlock()",
	},
	"lockleak": {
		decls: "type S struct { mu sync.Mutex; N int }\nfunc (s *S) Step() { s.mu.Lock(); s.N++; s.mu.Unlock() }",
		uses:  "func Use(s *S) { SECTION }",
		wrong: "s.mu.Lock(); if s.N == 0 { return }; s.N--; s.mu.Unlock()",
		right: "s.mu.Lock(); defer s.mu.Unlock(); if s.N == 0 { return }; s.N--",
	},
	"doublelock": {
		decls: "type S struct { A, B sync.Mutex; N int }",
		uses:  "func Use(s *S) { s.A.Lock(); defer s.A.Unlock(); SECTION }",
		wrong: "s.A.Lock(); s.N++; s.A.Unlock()",
		right: "s.B.Lock(); s.N++; s.B.Unlock()",
	},
	"badunlock": {
		decls: "type S struct { Mu sync.Mutex; N int }",
		uses:  "func Use(s *S) { s.Mu.Lock(); SECTION; s.Mu.Unlock() }",
		wrong: "s.N++; s.Mu.Unlock()",
		right: "s.N++; s.Mu.Unlock(); s.Mu.Lock()",
	},
	"lockorder": {
		decls: "type S struct { A, B sync.Mutex }",
		uses:  "func Use(s *S) { go func() { s.A.Lock(); s.B.Lock(); s.B.Unlock(); s.A.Unlock() }(); SECTION }",
		wrong: "s.B.Lock(); s.A.Lock(); s.A.Unlock(); s.B.Unlock()",
		right: "s.A.Lock(); s.B.Lock(); s.B.Unlock(); s.A.Unlock()",
	},
	"lockwait": {
		decls: "type S struct { A, B sync.Mutex; N int }",
		uses:  "func Use(s *S) { var wg sync.WaitGroup; s.A.Lock(); wg.Go(func() { SECTION }); wg.Wait(); s.A.Unlock() }",
		wrong: "s.A.Lock(); s.N++; s.A.Unlock()",
		right: "s.B.Lock(); s.N++; s.B.Unlock()",
	},
	"rlockwrite": {
		decls: "type S struct { Mu sync.RWMutex; M map[int]int }\nfunc (s *S) Get() int { s.Mu.RLock(); defer s.Mu.RUnlock(); return s.M[0] }",
		uses:  "func Use(s *S) { go s.Get(); SECTION }",
		wrong: "s.Mu.RLock(); s.M[0]++; s.Mu.RUnlock()",
		right: "s.Mu.Lock(); s.M[0]++; s.Mu.Unlock()",
	},
	"unguarded": {
		decls: "type S struct { mu sync.Mutex; m map[int]int }\n" +
			"func (s *S) Get() int { s.mu.Lock(); defer s.mu.Unlock(); return s.m[0] }\n" +
			"func (s *S) Start() { go func() { for { s.mu.Lock(); s.m[0]++; s.mu.Unlock() } }() }",
		uses:  "func Use(s *S) { SECTION }",
		wrong: "delete(s.m, 0)",
		right: "s.mu.Lock(); delete(s.m, 0); s.mu.Unlock()",
	},
}

// arrangements say in which package, counted from the one that declares S, the
// section is and each function that leads to it. The last is the one that uses it.
func arrangements() [][]int {
	all := [][]int{{0}, {0, 0}, {0, 1}, {0, 1, 2}}
	for seed := range 2 * seeds {
		random, arrangement := seeded(seed), []int{0}
		for range 1 + random.IntN(3) {
			arrangement = append(arrangement, arrangement[len(arrangement)-1]+random.IntN(2))
		}
		all = append(all, arrangement)
	}
	return all
}

// write adds the program to files, below root.
func (s scenario) write(files map[string]string, root, section string, arrangement []int) {
	code := make([]string, slices.Max(arrangement)+1)
	code[0] = s.decls + "\n"
	for i, pkg := range arrangement[:len(arrangement)-1] {
		code[pkg] += fmt.Sprintf("func Step%d(s *S) { %s }\n", i, section)
		section = fmt.Sprintf("Step%d(s)", i)
	}
	code[len(code)-1] += strings.Replace(s.uses, "SECTION", section, 1) + "\n"
	for pkg, body := range code {
		imports := ""
		if strings.Contains(body, "sync.") {
			imports = "import \"sync\"\n"
		}
		for _, dependency := range slices.Compact([]int{0, pkg - 1}) {
			if pkg > 0 {
				imports += fmt.Sprintf("import . \"fixtures/%s/p%d\"\n", root, dependency)
			}
		}
		files[fmt.Sprintf("%s/p%d/p.go", root, pkg)] = fmt.Sprintf("package p%d\n%s%s", pkg, imports, body)
	}
}

func TestMovingASectionKeepsTheVerdict(t *testing.T) {
	files, want := map[string]string{}, map[string]int{}
	for _, rule := range mutexRules {
		s := scenarios[rule]
		for _, arrangement := range arrangements() {
			root := rule + "/at" + strings.ReplaceAll(strings.Trim(fmt.Sprint(arrangement), "[]"), " ", "")
			s.write(files, root+"/wrong", s.wrong, arrangement)
			s.write(files, root+"/right", s.right, arrangement)
			want[root+"/wrong "+rule] = 1
		}
	}
	findings := lint(t, mutexRules, load(t, writeModule(t, files), "./..."), nil)
	compare(t, count(findings, func(f finding) string { return f.pkg[:strings.LastIndex(f.pkg, "/")] + " " + f.rule }), want)
}
