package scope_test

import (
	"go/parser"
	"go/token"
	"testing"

	"github.com/locklint/locklint/internal/scope"
)

func TestInertTests(t *testing.T) {
	for body, want := range map[string]bool{
		`run(t)`: true,
		`s.mu.Lock(); n := len(s.items); s.mu.Unlock(); check(t, n)`: true,
		`for range 3 { s.mu.RLock(); n += s.n; s.mu.RUnlock() }`:     true,
		`s.mu.Lock(); s.n++`:                                             false,
		`s.mu.Lock(); s.Add(); s.mu.Unlock()`:                            false,
		`s.mu.Lock(); if s.n > 0 { return }; s.mu.Unlock()`:              false,
		`for { s.mu.Lock(); if s.n > 0 { break }; s.mu.Unlock() }`:       false,
		`s.mu.RLock(); n = s.n; s.mu.Unlock()`:                           false,
		`s.mu.Lock(); n = s.n; r.mu.Unlock()`:                            false,
		`s.mu.Lock(); s.mu.Unlock(); s.mu.Unlock()`:                      false,
		`s.mu.Lock(); s.mu.Lock(); s.mu.Unlock(); s.mu.Unlock()`:         false,
		`var s struct{ mu sync.Mutex }; s.mu.Lock(); n++; s.mu.Unlock()`: false,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func TestIt(t *T) {"+body+"}", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(scope.Inert(file, "p_test.go")) == 1; got != want {
			t.Errorf("a test of %q is inert: %t, want %t", body, got, want)
		}
	}
}
