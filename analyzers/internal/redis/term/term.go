// Package term describes a Go value by how it was made: a key becomes a
// template of literals and holes, a TTL a number or a scaled quantity.
//
// Terms are immutable, small and gob-encodable, so that they travel in facts.
package term

import (
	"slices"
	"strconv"
	"strings"
)

// Kind tells how to read a Term.
type Kind uint8

// The kinds of Term.
const (
	Opaque Kind = iota // a value known only by its identity, Name
	Nil                // nil, or the zero value of a struct
	Text               // the string Name
	Number             // Number; a bool is 0 or 1
	Param              // parameter Number of the function Name
	Global             // the content of the package variable Name
	Field              // the field Name of Args[0]; Args[1], if any, is what its package stores there
	Concat             // Args joined into a string
	List               // a slice of Args
	Spread             // inside a List, the elements of Args[0]
	Record             // the struct Name, of which the Members in Args are known
	Member             // inside a Record, the field Name with value Args[0]
	Choice             // one of Args
	Call               // what the function Name returns for Args
	Scaled             // Args[0] times Number
)

// maxSize bounds the nodes of a term. Real keys have about ten.
const maxSize = 400

// A Term is a symbolic value.
type Term struct {
	Kind   Kind
	Name   string
	Number float64
	Args   []*Term

	// Label is what the source calls the value.
	Label string
	// Duration marks an unknown quantity of type time.Duration.
	Duration bool
	// Assignable marks a Text that importers may replace, and a Field that is
	// assigned after its struct is made.
	Assignable bool
	// At tells the evaluator which instruction yields an Opaque or a Call.
	At int
	// Nested counts the nodes below this one.
	Nested int
}

// Unknown returns a value that equals no other.
func Unknown() *Term { return &Term{} }

// Zero returns nil.
func Zero() *Term { return &Term{Kind: Nil} }

// String returns the constant s.
func String(s string) *Term { return &Term{Kind: Text, Name: s} }

// Num returns the constant n.
func Num(n float64) *Term { return &Term{Kind: Number, Number: n} }

// node completes t, or gives it up if it has grown too large.
func node(t Term) *Term {
	t.Nested = 0
	for _, arg := range t.Args {
		t.Nested += 1 + arg.Nested
	}
	if t.Nested > maxSize {
		return &Term{Label: t.Label, At: t.At}
	}
	return &t
}

// Same reports whether a and b are made in the same way from the same things.
func Same(a, b *Term) bool {
	if a == nil || b == nil || a.Kind != b.Kind || a.Name != b.Name || a.Number != b.Number {
		return false
	}
	switch a.Kind {
	case Opaque:
		return a.Name != ""
	case Record:
		return true
	case Field:
		return Same(a.Args[0], b.Args[0])
	default:
		return slices.EqualFunc(a.Args, b.Args, Same)
	}
}

// Alternatives returns the values that t may have.
func (t *Term) Alternatives() []*Term {
	if t.Kind == Choice {
		return t.Args
	}
	return []*Term{t}
}

// Always reports whether every alternative of t satisfies test.
func (t *Term) Always(test func(*Term) bool) bool {
	return !slices.ContainsFunc(t.Alternatives(), func(alt *Term) bool { return !test(alt) })
}

// Contains reports whether t or a part of it satisfies test. What a field is
// known to hold is no part of it: Resolve first to look there.
func (t *Term) Contains(test func(*Term) bool) bool {
	parts := t.Args
	if t.Kind == Field {
		parts = parts[:1]
	}
	return test(t) || slices.ContainsFunc(parts, func(part *Term) bool { return part.Contains(test) })
}

// Open reports whether a caller's arguments can tell more about t.
func (t *Term) Open() bool {
	return t != nil && t.Contains(func(part *Term) bool { return part.Kind == Param })
}

// IsZero reports whether t is the zero value of its type.
func (t *Term) IsZero() bool {
	return t.Kind == Nil || t.Kind == Text && t.Name == "" || t.Kind == Number && t.Number == 0
}

// IsConstant reports whether t is the same in every process.
func (t *Term) IsConstant() bool {
	return t.Kind == Number || t.Kind == Text && !t.Assignable
}

// AsNumber returns the number that t is or spells.
func (t *Term) AsNumber() (float64, bool) {
	if t.Kind == Text {
		n, err := strconv.ParseFloat(t.Name, 64)
		return n, err == nil
	}
	return t.Number, t.Kind == Number || t.Kind == Nil
}

// String spells t much as the source does.
func (t *Term) String() string {
	switch t.Kind {
	case Text:
		return strconv.Quote(t.Name)
	case Number:
		return strconv.FormatFloat(t.Number, 'f', -1, 64)
	case Field:
		if base := t.Args[0]; base.Label != "" {
			return base.String() + "." + t.Label
		}
	case Concat:
		parts := make([]string, len(t.Args))
		for i, arg := range t.Args {
			parts[i] = arg.String()
		}
		return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == `""` }), "+")
	case Choice, Scaled, Spread:
		return t.Args[0].String()
	default:
	}
	if t.Label == "" {
		return "…"
	}
	return t.Label
}
