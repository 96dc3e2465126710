package term_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

func param(fn string, i int) *term.Term {
	return &term.Term{Kind: term.Param, Name: fn, Number: float64(i), Label: "id"}
}

func call(name string, args ...*term.Term) *term.Term {
	return term.Apply(term.Term{Name: name, Args: args})
}

func TestSpellingsOfOneKeyAreTheSame(t *testing.T) {
	id := param("f", 0)
	want := term.Join(term.String("lock:job:"), id)
	for name, got := range map[string]*term.Term{
		"concatenation": term.Join(term.Join(term.String("lock:"), term.String("job:")), id),
		"Sprintf":       call("fmt.Sprintf", term.String("%s:job:%03d"), term.ListOf(term.String("lock"), id)),
		"Join":          call("strings.Join", term.ListOf(term.String("lock:job"), call("strconv.Itoa", id)), term.String(":")),
		"variadic helper": call("strings.Join", param("helper", 0), term.String(":")).Substitute("helper", func(int) *term.Term {
			return term.ListOf(term.String("lock"), term.String("job"), id)
		}, 0),
	} {
		if !term.Same(got, want) || got.Template() != "lock:job:*" {
			t.Errorf("%s gives %v with template %q, want %v", name, got, got.Template(), want)
		}
	}
	if other := term.Join(term.String("lock:job:"), param("f", 1)); term.Same(other, want) {
		t.Errorf("another parameter gives the same key")
	}
}

func TestTermsStaySmall(t *testing.T) {
	key := param("f", 0)
	for range 100 {
		key = call("unknown", key, key)
	}
	if key.Nested > 400 {
		t.Errorf("the term has %d nodes", key.Nested)
	}
}
