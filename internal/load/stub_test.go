package load

import (
	"strings"
	"testing"
)

func TestStub(t *testing.T) {
	const whole = "no stub"
	names := map[string]string{"fmt": "fmt", "net/url": "url"}
	for src, want := range map[string]string{
		`import "fmt"; func f() { fmt.Println() }`:              `import _ "unsafe"; func f() {}`,
		`import "fmt"; func f() fmt.Stringer { return nil }`:    `import "fmt"; func f() fmt.Stringer {for {}}`,
		`import (a "x/a"; b "x/b"; _ "x/c"); var v b.T`:         `import (_ "unsafe"; b "x/b"; _ "unsafe"); var v b.T`,
		`import "net/url"; var f = func(url T) { url.Reset() }`: `import _ "unsafe"; var f = func(url T) { url.Reset() }`,
		`func asm() int`:                         `func asm() int`,
		`import "x/a"; func f() { b.F() }`:       whole,
		`import . "fmt"; func f() { Println() }`: whole,
		`func f() {`:                             whole,
	} {
		got := whole
		if stub := Stub("p.go", []byte("package p; "+src), func(path string) string { return names[path] }); stub != nil {
			_, got, _ = strings.Cut(string(stub), "//line p.go:1:1\npackage p; ")
		}
		if got != want {
			t.Errorf("Stub(%q) = %q, want %q", src, got, want)
		}
	}
}
