// Package lua finds out what a Redis script does by running it, abstractly,
// against a key that is vacant, held by the caller, or held by someone else.
package lua

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Limits, far above any lock script. Past them a script is unknown.
const (
	maxSource = 64 << 10
	maxPaths  = 128
	maxSteps  = 20_000
)

// ErrTooComplex is returned for a script that is past the limits.
var ErrTooComplex = errors.New("script is too complex to follow")

// Holder is the state of the keys when a script starts.
type Holder uint8

// The states of a key.
const (
	Nobody Holder = iota
	Caller
	Other
)

// Kind tells how to read a Value.
type Kind uint8

// The kinds of Value.
const (
	Unknown  Kind = iota
	False         // nil or false
	True          // true, or the status reply Text
	Number        // Number
	String        // Text
	Key           // KEYS[Number]
	Arg           // ARGV[Number]
	stored        // what is stored under the key parts[0], or something made from it
	table         // the elements parts; Text names KEYS and ARGV
	function      // body
)

// A Value is what is known about a Lua value.
type Value struct {
	Kind   Kind
	Number float64
	Text   string

	parts []Value
	body  *ast.FunctionExpr
}

// Is reports whether v and other are known in the same way.
func (v Value) Is(other Value) bool {
	return v.Kind == other.Kind && v.Number == other.Number && v.Text == other.Text
}

// A Call is a Redis command that a script sends.
type Call struct {
	Words []Value
	// Always is false if only some paths send it.
	Always bool
}

// A Comparison tests whether Key holds Token.
type Comparison struct{ Key, Token Value }

// A Run is everything that a script may do from one starting state.
type Run struct {
	Calls       []Call
	Comparisons []Comparison
	// Reply is Unknown unless all paths agree.
	Reply Value
}

// A Script has a Run for each Holder.
type Script [3]Run

// Read parses and runs the script src.
func Read(src string) (*Script, error) {
	if len(src) > maxSource {
		return nil, ErrTooComplex
	}
	src = strings.TrimPrefix(src, "\uFEFF")
	if strings.HasPrefix(src, "#!") {
		src = "--" + src
	}
	chunk, err := parse.Parse(strings.NewReader(src), "script")
	if err != nil {
		return nil, fmt.Errorf("parsing script: %w", err)
	}
	var script Script
	for _, holder := range []Holder{Nobody, Caller, Other} {
		if script[holder], err = runAllPaths(chunk, holder); err != nil {
			return nil, err
		}
	}
	return &script, nil
}

// runAllPaths replays the script until each condition that it cannot decide
// has been taken both ways.
func runAllPaths(chunk []ast.Stmt, holder Holder) (Run, error) {
	var run Run
	var choices []bool
	for path := range maxPaths {
		m := newMachine(holder, choices)
		reply := m.call(chunk, nil)
		if m.steps > maxSteps {
			break
		}
		run.merge(m, reply, path == 0)

		choices = m.choices
		for len(choices) > 0 && choices[len(choices)-1] {
			choices = choices[:len(choices)-1]
		}
		if len(choices) == 0 {
			return run, nil
		}
		choices[len(choices)-1] = true
	}
	return Run{}, ErrTooComplex
}

func (r *Run) merge(path *machine, reply Value, first bool) {
	if first {
		r.Reply = reply
	} else if !r.Reply.Is(reply) {
		r.Reply = Value{}
	}
	for i, call := range r.Calls {
		r.Calls[i].Always = call.Always && slices.ContainsFunc(path.calls, call.is)
	}
	for _, call := range path.calls {
		if !slices.ContainsFunc(r.Calls, call.is) {
			r.Calls = append(r.Calls, Call{Words: call.Words, Always: first})
		}
	}
	r.Comparisons = append(r.Comparisons, path.comparisons...)
}

func (c Call) is(other Call) bool { return slices.EqualFunc(c.Words, other.Words, Value.Is) }
