package trace

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// Kind tells how to read a Value.
type Kind uint8

// The kinds of Value.
const (
	Unknown  Kind = iota
	Nil           // nil
	Int           // Int; a bool is 0 or 1
	Text          // Text
	Some          // not nil, not empty
	Sentinel      // the error variable Text
	Tuple         // Parts
	Reply         // a client's reply object: the value Parts[0] and the error Parts[1]
)

// noKey is the Sentinel for every client's "nil reply" error.
const noKey = "redis: nil"

// A Value is what is known of a Go value on one path.
type Value struct {
	Kind  Kind
	Int   int64
	Text  string
	Parts []Value
	// Telling marks a value that may differ with the reply under study.
	Telling bool
}

// NoKey returns the error by which clients report a nil reply.
func NoKey() Value { return Value{Kind: Sentinel, Text: noKey, Telling: true} }

// Murky returns a value that depends on the reply in an unknown way.
func Murky() Value { return Value{Telling: true} }

// Bool returns the constant b.
func Bool(b bool) Value {
	if b {
		return Value{Kind: Int, Int: 1}
	}
	return Value{Kind: Int}
}

// Results returns what a call with these results evaluates to.
func Results(results ...Value) Value {
	if len(results) == 1 {
		return results[0]
	}
	return Value{Kind: Tuple, Parts: results}
}

// Equal reports whether nothing is known that tells v from other.
func (v Value) Equal(other Value) bool {
	return v.Kind == other.Kind && v.Int == other.Int && v.Text == other.Text && slices.EqualFunc(v.Parts, other.Parts, Value.Equal)
}

// Tells reports whether v or a part of it is Telling.
func (v Value) Tells() bool { return v.Telling || slices.ContainsFunc(v.Parts, Value.Tells) }

// Told returns v with its known parts, other than nil, made Telling or not.
func (v Value) Told(telling bool) Value {
	v.Parts = slices.Clone(v.Parts)
	for i, part := range v.Parts {
		v.Parts[i] = part.Told(telling)
	}
	v.Telling = telling && (v.Telling || v.Kind > Nil && v.Kind < Tuple)
	return v
}

// IsSet reports whether v is known to be neither nil nor zero.
func (v Value) IsSet() bool {
	return v.Kind >= Some || v.Kind == Int && v.Int != 0 || v.Kind == Text && v.Text != ""
}

func (v Value) part(i int) Value {
	if i < len(v.Parts) {
		return v.Parts[i]
	}
	return Value{Telling: v.Telling}
}

// As converts the content of a reply to typ, as clients do.
func (v Value) As(typ types.Type) Value {
	converted := v
	switch {
	case v.Kind == Unknown:
	case code.IsBasic(typ, types.IsBoolean):
		converted = Bool(v.IsSet())
	case code.IsBasic(typ, types.IsNumeric) && v.Kind == Nil:
		converted = Value{Kind: Int}
	case code.IsBasic(typ, types.IsString) && v.Kind == Nil:
		converted = Value{Kind: Text}
	case code.IsBasic(typ, types.IsNumeric) && v.Kind != Int, code.IsBasic(typ, types.IsString) && v.Kind == Int:
		converted = Value{}
	}
	converted.Telling = v.Telling
	return converted
}

func fromConst(c *ssa.Const) Value {
	switch {
	case c.Value == nil:
		return Value{Kind: Nil}
	case c.Value.Kind() == constant.Bool:
		return Bool(constant.BoolVal(c.Value))
	case c.Value.Kind() == constant.String && constant.StringVal(c.Value) == noKey:
		return Value{Kind: Sentinel, Text: noKey}
	case c.Value.Kind() == constant.String:
		return Value{Kind: Text, Text: constant.StringVal(c.Value)}
	}
	if n, exact := constant.Int64Val(constant.ToInt(c.Value)); exact {
		return Value{Kind: Int, Int: n}
	}
	return Value{}
}

func fromGlobal(global *ssa.Global) Value {
	typ := code.Deref(global.Type())
	switch name := global.Name(); {
	case name == "Nil" || name == "ErrNil":
		return Value{Kind: Sentinel, Text: noKey}
	case types.Implements(typ, types.Universe.Lookup("error").Type().Underlying().(*types.Interface)):
		return Value{Kind: Sentinel, Text: name}
	}
	return Value{}
}

func compare(op token.Token, a, b Value) Value {
	var result Value
	switch {
	case a.Kind == Int && b.Kind == Int:
		result = Bool(constant.Compare(constant.MakeInt64(a.Int), op, constant.MakeInt64(b.Int)))
	case op != token.EQL && op != token.NEQ, a.Kind == Unknown, b.Kind == Unknown:
	case a.IsSet() != b.IsSet():
		result = Bool(op == token.NEQ)
	case a.Kind == b.Kind && a.Kind != Some && a.Kind != Reply:
		result = Bool(a.Equal(b) == (op == token.EQL))
	}
	result.Telling = a.Telling || b.Telling
	return result
}
