package command

import (
	"slices"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/redis/lua"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// eval reads "script numkeys key... arg...".
func (p *Parser) eval(words []*term.Term) ([]Command, bool) {
	if len(words) < 2 {
		return nil, false
	}
	script, rest := words[0], words[2:]
	count, ok := words[1].Resolve().AsNumber()
	if count < 0 && len(rest) > 0 { // redigo then takes the count from the call
		count, ok = rest[0].Resolve().AsNumber()
		rest = rest[1:]
	}
	if !ok || count < 0 || count > float64(len(rest)) {
		return nil, false
	}
	keys := rest[:int(count)]
	if slices.ContainsFunc(keys, func(key *term.Term) bool { return key.Kind == term.Spread }) {
		return nil, false
	}
	return p.script(script, term.ListOf(keys...), term.ListOf(rest[len(keys):]...))
}

func (p *Parser) script(source, keys, args *term.Term) ([]Command, bool) {
	source = source.Resolve()
	if source.Kind != term.Text {
		return nil, false
	}
	script, ok := p.scripts[source.Name]
	if !ok {
		script, _ = lua.Read(source.Name) // A script that cannot be read is unknown.
		if p.scripts == nil {
			p.scripts = map[string]*lua.Script{}
		}
		p.scripts[source.Name] = script
	}
	if script == nil {
		return nil, true
	}
	if only := term.Index(args, 0); only.Kind == term.List && term.Index(args, 1).IsZero() {
		args = only // go-redis spreads a slice that is the only argument.
	}
	return invocation{p, script, keys, args}.commands(), true
}

// An invocation is a script with its keys and arguments.
type invocation struct {
	parser     *Parser
	script     *lua.Script
	keys, args *term.Term
}

// commands returns what the script amounts to for each key that it names.
func (in invocation) commands() []Command {
	var commands []Command
	var seen []lua.Value
	for _, run := range in.script {
		for _, call := range run.Calls {
			if len(call.Words) < 2 || call.Words[1].Kind == lua.Unknown || slices.ContainsFunc(seen, call.Words[1].Is) {
				continue
			}
			seen = append(seen, call.Words[1])
			if c, ok := in.effectOn(call.Words[1]); ok {
				c.Scripted = true
				commands = append(commands, c)
			}
		}
	}
	return commands
}

func (in invocation) effectOn(key lua.Value) (Command, bool) {
	if c, ok := in.find(lua.Other, key, Count); ok {
		return c.Command, true
	}
	if c, ok := in.acquire(key); ok {
		return c, true
	}
	for _, verb := range []Verb{Delete, Expire, Write} {
		if c, ok := in.find(lua.Other, key, verb); ok {
			return c.Command, c.always
		}
		if c, ok := in.find(lua.Caller, key, verb); ok {
			c.Token, c.Corroborated = in.token(key), in.comparesSeveral()
			return c.Command, c.Token != nil
		}
	}
	return Command{}, false
}

// acquire recognises a script that writes key only while it is vacant.
func (in invocation) acquire(key lua.Value) (Command, bool) {
	c, ok := in.find(lua.Nobody, key, Acquire, Write)
	if _, overwrites := in.find(lua.Other, key, Write, Delete); !ok || overwrites || in.looksUpEntry(key) {
		return Command{}, false
	}
	if !c.always && in.sends(lua.Nobody, "SCARD", "ZCARD", "ZCOUNT", "LLEN", "HLEN") {
		return Command{}, false // It raises a flag when some count is reached.
	}
	if in.sends(lua.Other, "INCRBY", "INCRBYFLOAT", "DECRBY") {
		return Command{}, false // Those who come later add to the first one's batch, and are not kept out.
	}
	if expire, ok := in.find(lua.Nobody, key, Expire); ok && c.TTL.None() {
		c.TTL = expire.TTL
	}
	c.Verb = Acquire
	c.IfVacant, c.IfTaken = reply(in.script[lua.Nobody].Reply), reply(in.script[lua.Other].Reply)
	return c.Command, true
}

// sends reports whether the script may send one of the named commands when holder has its keys.
func (in invocation) sends(holder lua.Holder, names ...string) bool {
	return slices.ContainsFunc(in.script[holder].Calls, func(call lua.Call) bool {
		return len(call.Words) > 0 && slices.Contains(names, strings.ToUpper(call.Words[0].Text))
	})
}

// looksUpEntry reports whether key is a hash in which the caller picks a field. What is vacant is then that entry, not the key.
func (in invocation) looksUpEntry(key lua.Value) bool {
	return slices.ContainsFunc(in.script[lua.Nobody].Calls, func(call lua.Call) bool {
		return len(call.Words) > 2 && strings.EqualFold(call.Words[0].Text, "HGET") && call.Words[1].Is(key) && call.Words[2].Kind == lua.Arg
	})
}

type sent struct {
	Command
	always bool
}

// find returns the first command on key, with one of the verbs, that the script
// may send when holder has the key.
func (in invocation) find(holder lua.Holder, key lua.Value, verbs ...Verb) (sent, bool) {
	for _, call := range in.script[holder].Calls {
		if len(call.Words) < 2 || !call.Words[1].Is(key) {
			continue
		}
		for _, c := range in.read(call) {
			if slices.Contains(verbs, c.Verb) {
				return sent{c, call.Always}, true
			}
		}
	}
	return sent{}, false
}

func (in invocation) read(call lua.Call) []Command {
	words := make([]*term.Term, len(call.Words))
	for i, word := range call.Words {
		words[i] = in.term(word)
	}
	switch strings.ToUpper(call.Words[0].Text) {
	case "HSET", "HMSET", "HINCRBY": // a reentrant lock counts under its holder's name
		return []Command{{Verb: Write, Key: words[1], Value: term.Unknown()}}
	case "RUN", "EVAL", "EVALSHA", "":
		return nil
	}
	commands, _ := in.parser.parse(term.ListOf(words...))
	return commands
}

func (in invocation) token(key lua.Value) *term.Term {
	for _, comparison := range in.script[lua.Caller].Comparisons {
		if comparison.Key.Is(key) {
			return in.term(comparison.Token)
		}
	}
	return nil
}

func (in invocation) comparesSeveral() bool {
	all := in.script[lua.Caller].Comparisons
	return slices.ContainsFunc(all, func(c lua.Comparison) bool { return !c.Token.Is(all[0].Token) })
}

func (in invocation) term(v lua.Value) *term.Term {
	i := int(v.Number) - 1
	switch v.Kind {
	case lua.String:
		return term.String(v.Text)
	case lua.Number:
		return term.Num(v.Number)
	case lua.Key:
		return given(in.keys, i)
	case lua.Arg:
		return given(in.args, i)
	default:
		return term.Unknown()
	}
}

// given returns element i of list. One that seems to be missing is unknown, not
// zero: the script would have failed.
func given(list *term.Term, i int) *term.Term {
	if i < 0 || list.Kind == term.Nil || list.Kind == term.List && i >= len(list.Args) {
		return term.Unknown()
	}
	return term.Index(list, i)
}

func reply(v lua.Value) Reply {
	switch {
	case v.Kind == lua.False:
		return Nil
	case v.Text == "OK":
		return OK
	case v.Kind == lua.Number && v.Number == 0:
		return Zero
	case v.Kind == lua.Number && v.Number == 1:
		return One
	case v.Kind == lua.True:
		return Success
	}
	return Unforeseen
}
