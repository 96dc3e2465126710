package client

import (
	"go/types"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

var contents = [command.NumReplies]trace.Value{
	command.Nil:      {Kind: trace.Nil},
	command.OK:       {Kind: trace.Text, Text: "OK"},
	command.Zero:     {Kind: trace.Int},
	command.One:      {Kind: trace.Int, Int: 1},
	command.Negative: {Kind: trace.Int, Int: -2},
	command.Data:     {Kind: trace.Some},
	command.Success:  {Kind: trace.Some},
	command.Failure:  {Kind: trace.Nil},
}

// Answer returns what f returns when the server replies so. It returns nothing
// if that is not known, or if the reply arrives through another call.
func (f *Function) Answer(reply command.Reply) []trace.Value {
	if reply == command.Unforeseen || f.template == eachOf || strings.HasPrefix(f.fn.Name(), "Send") {
		return nil
	}
	content, err := contents[reply], trace.Value{Kind: trace.Nil}
	content.Telling = f.library == nil || reply == command.Zero
	results := f.fn.Signature().Results()
	switch {
	case reply == command.Failure && f.call.sentinel != "":
		err = trace.Value{Kind: trace.Sentinel, Text: f.call.sentinel, Telling: true}
	case reply == command.Failure:
		err = trace.Value{Kind: trace.Some, Telling: true}
	case f.Presumed && (results.Len() == 0 || !code.IsBasic(results.At(0).Type(), types.IsBoolean)):
		return nil
	// go-zero's Get, alone among its methods, hides the error.
	case reply == command.Nil && f.table != nil && f.table.nilIsError && (f.table != goZero || f.template != "GET $0"):
		err = trace.NoKey()
	}
	var values []trace.Value
	for result := range results.Variables() {
		switch typ := result.Type(); {
		case code.IsError(typ):
			values = append(values, err)
		case f.library == nil && isReplyObject(typ):
			values = append(values, trace.Value{Kind: trace.Reply, Parts: []trace.Value{content, err}})
		default:
			values = append(values, content.As(typ))
		}
	}
	return []trace.Value{trace.Results(values...)}
}

func isReplyObject(typ types.Type) bool {
	_, isStruct := code.Deref(typ).Underlying().(*types.Struct)
	return isStruct
}
