// Package client knows the Redis clients and lock libraries: what each of
// their functions sends, and how a reply comes back. A new client is a table.
package client

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

var tableAt, libraryAt = indexByPath()

func indexByPath() (map[string]*table, map[string]*library) {
	tableAt, libraryAt := map[string]*table{}, map[string]*library{}
	for _, t := range tables {
		for _, path := range t.paths {
			tableAt[path] = t
		}
	}
	for _, l := range libraries {
		for _, path := range l.paths {
			libraryAt[path] = l
		}
	}
	return tableAt, libraryAt
}

// Modelled reports whether the package at path is described by a table, and so
// is not to be analysed.
func Modelled(path string) bool { return tableAt[path] != nil || libraryAt[path] != nil }

// A Function is a client's or a library's function that bears on locks.
type Function struct {
	fn       *types.Func
	table    *table
	template string
	library  *library
	call     libraryCall
	// Presumed functions are known only by name and signature.
	Presumed bool
}

// Lookup returns the description of fn, or nil.
func Lookup(fn *types.Func) *Function {
	if l := libraryAt[code.Path(fn)]; l != nil {
		if call, ok := l.calls[code.Receiver(fn)+"."+fn.Name()]; ok {
			return &Function{fn: fn, library: l, call: call}
		}
	}
	t := tableOf(fn)
	if t == nil || fn.Signature().Params().Len() == 0 {
		return nil
	}
	if template := t.entry(t.sends, fn); template != "" && (fn.Signature().Recv() != nil || t == redigo) {
		return &Function{fn: fn, table: t, template: template}
	}
	return nil
}

// tableOf also places the methods of a team's own interface that is a subset
// of go-redis, by the type that they return.
func tableOf(fn *types.Func) *table {
	if t := tableAt[code.Path(fn)]; t != nil {
		return t
	}
	signature := fn.Signature()
	if recv := signature.Recv(); recv != nil && types.IsInterface(recv.Type()) && signature.Results().Len() == 1 {
		if path, _ := code.TypeName(signature.Results().At(0).Type()); tableAt[path] == goRedis {
			return goRedis
		}
	}
	return nil
}

func (t *table) entry(entries map[string]string, fn *types.Func) string {
	name := strings.TrimSuffix(fn.Name(), t.suffix)
	if template, ok := entries[code.Receiver(fn)+"."+name]; ok {
		return template
	}
	return entries[name]
}

// InProcess reports whether f belongs to package sync.
func (f *Function) InProcess() bool { return f.library != nil && f.library.name == Sync }

// Acquires reports whether f takes a library's lock.
func (f *Function) Acquires() bool { return f.call.verb == command.Acquire }

// Commands returns what a call with these arguments, the receiver first, does.
func (f *Function) Commands(parser *command.Parser, arguments []*term.Term) []command.Command {
	args := bind(f.fn, arguments)
	switch {
	case f.library != nil:
		return []command.Command{f.libraryCommand(args)}
	case f.template != eachOf:
		return parser.Parse(args.list(f.template))
	}
	var commands []command.Command
	if batch := args.word("$0"); batch.Kind == term.List {
		for _, words := range batch.Args {
			commands = append(commands, parser.Parse(words)...)
		}
	}
	return commands
}

func (f *Function) libraryCommand(args arguments) command.Command {
	call := f.call
	c := command.Command{Verb: call.verb, Library: f.library.name, Key: term.Zero(), Blocks: call.blocks}
	if call.verb == command.Acquire {
		c.IfVacant, c.IfTaken = command.Success, call.refusal
	}
	if call.key != "" {
		c.Key = args.word(call.key)
	}
	if unit, amount, ok := strings.Cut(call.ttl, " "); ok {
		c.TTL = command.TTL{Amount: args.word(amount), Unit: map[string]time.Duration{"NS": 1, "EX": time.Second}[unit]}
	}
	if call.retry != "" {
		c.Blocks = !args.word(call.retry).IsZero()
	}
	// Only what is evidently set counts: a parameter may well be nil.
	if slices.ContainsFunc(call.givesUp, func(option string) bool {
		value := args.word(option)
		return !value.IsZero() && value.Kind != term.Field && value.Kind != term.Param
	}) {
		c.IfTaken = command.Nil
	}
	return c
}

// Context returns the context that a call is given, or nil.
func (f *Function) Context(arguments []*term.Term) *term.Term { return bind(f.fn, arguments).context }

// Makes returns the value that a client's fn yields if it is a script or a
// command being built, or else nil. The receiver is the first argument.
func Makes(fn *types.Func, arguments func() []*term.Term) *term.Term {
	if path, ok := strings.CutSuffix(code.Path(fn), "/internal/cmds"); ok && tableAt[path] == rueidis {
		return build(fn, bind(fn, arguments()))
	}
	t := tableOf(fn)
	if t == nil {
		return nil
	}
	switch template := t.entry(t.makes, fn); {
	case template == "":
		return nil
	case strings.Contains(template, " "):
		return bind(fn, arguments()).list(template)
	default:
		return bind(fn, arguments()).word(template)
	}
}

// build follows one step of rueidis's command builder.
func build(fn *types.Func, args arguments) *term.Term {
	words := []*term.Term{term.Elements(args.receiver)}
	switch name := fn.Name(); {
	case code.Receiver(fn) == "Builder" && name == "Arbitrary":
		words = nil
	case code.Receiver(fn) == "Builder":
		words = []*term.Term{term.String(name)}
	case builderOptions[name] != "":
		words = append(words, term.String(builderOptions[name]))
	}
	words = append(words, args.positional...)
	if last := len(words) - 1; fn.Signature().Variadic() {
		words[last] = term.Elements(words[last])
	}
	return term.ListOf(words...)
}

var (
	plumbing = []string{"B", "Close", "Flush", "Pipeline", "TxPipeline", "WithContext"}
	blocking = regexp.MustCompile(`^(B[LRZ][A-Za-z]|Receive|XRead|Wait)`)
)

// Plumbing reports whether fn is a client's function that sends nothing.
func Plumbing(fn *types.Func) bool {
	path, isBuilder := strings.CutSuffix(code.Path(fn), "/internal/cmds")
	t := tableAt[path]
	return t != nil && (isBuilder || code.Receiver(fn) == "Pool" || slices.Contains(plumbing, fn.Name()) || t.entry(t.makes, fn) != "")
}

// Prompt reports whether fn is a client's function that returns as soon as Redis replies.
func Prompt(fn *types.Func) bool { return tableOf(fn) != nil && !blocking.MatchString(fn.Name()) }

// Raw reports whether f is given the command's name, and so has no reply type of its own.
func (f *Function) Raw() bool { return strings.HasPrefix(f.template, "$") }
