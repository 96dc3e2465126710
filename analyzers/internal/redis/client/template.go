package client

import (
	"go/types"
	"strconv"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// arguments are those of one call, as templates name them.
type arguments struct {
	receiver, context *term.Term
	positional        []*term.Term
}

func bind(fn *types.Func, values []*term.Term) arguments {
	args := arguments{receiver: term.Unknown()}
	signature := fn.Signature()
	if signature.Recv() != nil {
		args.receiver, values = values[0], values[1:]
	}
	for i, value := range values {
		if code.Is(signature.Params().At(i).Type(), "context", "Context") {
			args.context = value
		} else {
			args.positional = append(args.positional, value)
		}
	}
	return args
}

func (a arguments) list(template string) *term.Term {
	var words []*term.Term
	for word := range strings.FieldsSeq(template) {
		if list, spread := strings.CutSuffix(word, "..."); spread {
			value := a.word(list)
			if resolved := value.Resolve(); resolved.Kind == term.List && value.Kind == term.Field {
				value = resolved // a script that a constructor has put into a field
			}
			words = append(words, term.Elements(value))
		} else {
			words = append(words, a.word(word))
		}
	}
	return term.ListOf(words...)
}

func (a arguments) word(word string) *term.Term {
	reference, ok := strings.CutPrefix(word, "$")
	if !ok {
		return term.String(word)
	}
	steps := strings.Split(reference, ".")
	value := a.receiver
	if i, err := strconv.Atoi(steps[0]); err == nil {
		value = term.Index(term.ListOf(a.positional...), i)
	}
	for _, step := range steps[1:] {
		i, err := strconv.Atoi(step)
		switch {
		case err != nil:
			value = term.Select(value, term.Term{Name: step, Label: step}, nil)
		case value.Kind == term.Call:
			value = term.Index(term.ListOf(value.Args...), i)
		default:
			value = term.Index(value, i)
		}
	}
	return value
}
