package command

import (
	"slices"
	"strings"
	"time"

	"github.com/locklint/locklint/analyzers/internal/redis/lua"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// A Parser reads commands. It remembers the scripts that it has run.
type Parser struct {
	scripts map[string]*lua.Script
}

// Parse reads the list words as a Redis command. Beside Redis's own words it
// knows those that the client tables need:
//
//	RUN script keys args   EVAL with its keys and arguments as two lists
//	SEC n, MS n, NS n      a TTL that is left out if it is zero; NSEXPIRE and NSSETEX take nanoseconds too
//	SETNX key value ttl... SETNX with the TTL options of SET
//	AT t                   a deadline
//	IF flag word           the option word, if flag is set
//	MATCH value            the token for an earlier IFEQ
//
// It returns nothing for a command that has no bearing on locks or is unknown.
func (p *Parser) Parse(words *term.Term) []Command {
	var merged []Command
	for i, alternative := range words.Alternatives() {
		commands, ok := p.parse(alternative)
		if !ok && words.Open() {
			return []Command{{Words: words}}
		}
		if i == 0 {
			merged = commands
		} else if !merge(merged, commands) {
			return nil
		}
	}
	return merged
}

// merge folds in another way of sending the same commands. A wrapper that adds
// EX only to a positive TTL behaves like one command with that TTL.
func merge(into, other []Command) bool {
	if !slices.EqualFunc(into, other, func(a, b Command) bool { return a.Verb == b.Verb && term.Same(a.Key, b.Key) }) {
		return false
	}
	for i := range into {
		always := into[i].TTL.Always && other[i].TTL.Always
		if into[i].TTL.None() {
			into[i].TTL = other[i].TTL
		}
		into[i].TTL.Always = always
	}
	return true
}

// keyed are the commands of the form NAME key [ttl] [value].
var keyed = map[string]Command{
	"MSETNX":    {Verb: Acquire, IfVacant: One, IfTaken: Zero},
	"HSETNX":    {Verb: Acquire, IfVacant: One, IfTaken: Zero, InHash: true},
	"SETEX":     {Verb: Write, TTL: TTL{Unit: time.Second}},
	"PSETEX":    {Verb: Write, TTL: TTL{Unit: time.Millisecond}},
	"NSSETEX":   {Verb: Write, TTL: TTL{Unit: time.Nanosecond}},
	"GETSET":    {Verb: Swap},
	"GET":       {Verb: Read, IfVacant: Nil, IfTaken: Data},
	"EXISTS":    {Verb: Exists, IfVacant: Zero, IfTaken: One},
	"TTL":       {Verb: Age, IfVacant: Negative, IfTaken: One},
	"PTTL":      {Verb: Age, IfVacant: Negative, IfTaken: One},
	"INCR":      {Verb: Count},
	"INCRBY":    {Verb: Count},
	"DECR":      {Verb: Count},
	"DECRBY":    {Verb: Count},
	"GETDEL":    {Verb: Delete},
	"HDEL":      {Verb: Delete, InHash: true},
	"EXPIRE":    {Verb: Expire, TTL: TTL{Unit: time.Second}},
	"PEXPIRE":   {Verb: Expire, TTL: TTL{Unit: time.Millisecond}},
	"NSEXPIRE":  {Verb: Expire, TTL: TTL{Unit: time.Nanosecond}},
	"EXPIREAT":  {Verb: Expire},
	"PEXPIREAT": {Verb: Expire},
	"WATCH":     {Verb: Watch},
}

// parse returns false if the words that decide the meaning are not known.
func (p *Parser) parse(list *term.Term) ([]Command, bool) {
	if list.Kind != term.List || len(list.Args) == 0 {
		return nil, false
	}
	name, ok := keyword(list.Args[0])
	if !ok {
		return nil, false
	}
	switch name {
	case "MULTI":
		return []Command{{Verb: Multi, Key: term.Zero()}}, true
	case "EXEC":
		return []Command{{Verb: Exec, Key: term.Zero()}}, true
	case "RUN":
		return p.script(term.Index(list, 1), term.Index(list, 2), term.Index(list, 3))
	case "EVAL", "EVALSHA":
		return p.eval(list.Args[1:])
	case "DEL", "UNLINK":
		return deletes(list.Args[1:])
	case "DELIFEQ":
		return []Command{{Verb: Delete, Key: term.Index(list, 1), Token: term.Index(list, 2)}}, true
	case "DELEX":
		return withOptions(Command{Verb: Delete}, list, 2)
	case "GETEX":
		return withOptions(Command{Verb: Expire}, list, 2)
	case "SETNX":
		return withOptions(Command{Verb: Acquire, Value: term.Index(list, 2), IfVacant: One, IfTaken: Zero}, list, 3)
	case "SET":
		return withOptions(Command{Verb: Write, Value: term.Index(list, 2)}, list, 3)
	}
	if c, ok := keyed[name]; ok {
		return []Command{fill(c, list)}, true
	}
	return nil, true
}

func keyword(word *term.Term) (string, bool) {
	word = word.Resolve()
	return strings.ToUpper(word.Name), word.Kind == term.Text || word.Kind == term.Nil
}

func fill(c Command, list *term.Term) Command {
	c.Key = term.Index(list, 1)
	next := 2
	if c.Verb == Expire || c.TTL.Unit != 0 {
		c.TTL.Amount = term.Index(list, next)
		next++
	} else if c.InHash {
		next++
	}
	switch last := term.Index(list, next); c.Verb {
	case Acquire, Write, Swap:
		c.Value = last
	case Expire:
		option, _ := keyword(last)
		c.IfUnset = option == "NX"
		if amount := c.TTL.Amount; amount.Kind == term.Number && amount.Number <= 0 && c.TTL.Unit != 0 {
			return Command{Verb: Delete, Key: c.Key}
		}
	default:
	}
	return c
}

func deletes(keys []*term.Term) ([]Command, bool) {
	var commands []Command
	for _, key := range keys {
		if key.Kind == term.Spread {
			key = term.Index(key.Args[0], 0)
		}
		commands = append(commands, Command{Verb: Delete, Key: key})
	}
	return commands, true
}

var units = map[string]time.Duration{
	"EX": time.Second, "PX": time.Millisecond, "SEC": time.Second, "MS": time.Millisecond, "NS": time.Nanosecond, "EXAT": 0, "PXAT": 0, "AT": 0,
}

// withOptions completes c from the options that start at list[from].
func withOptions(c Command, list *term.Term, from int) ([]Command, bool) {
	c.Key = term.Index(list, 1)
	if len(list.Args) < from || slices.ContainsFunc(list.Args, func(t *term.Term) bool { return t.Kind == term.Spread }) {
		return nil, false
	}
	given := map[string]bool{}
	for i := from; i < len(list.Args); i++ {
		option, ok := keyword(list.Args[i])
		if !ok {
			return nil, false
		}
		given[option] = true
		operand := term.Index(list, i+1)
		if unit, ok := units[option]; ok {
			if c.TTL.None() {
				c.TTL = TTL{Amount: operand, Unit: unit, Always: option == "EX" || option == "PX"}
			}
			i++
		}
		switch option {
		case "IF":
			flag, known := operand.Resolve().AsNumber()
			if !known {
				return nil, false
			}
			if i++; flag == 0 {
				i++
			}
		case "IFEQ", "IFDEQ", "IFNE", "IFDNE", "MATCH":
			if next, _ := keyword(operand); next != "MATCH" {
				c.Token = operand
				i++
			}
		}
	}
	return []Command{conditioned(c, given)}, true
}

func conditioned(c Command, given map[string]bool) Command {
	if !given["IFEQ"] && !given["IFDEQ"] {
		c.Token = nil
	}
	switch {
	case c.Verb != Write:
	case given["NX"] && given["GET"]:
		c.Verb, c.IfVacant, c.IfTaken = Acquire, Nil, Data
	case given["NX"]:
		c.Verb, c.IfVacant, c.IfTaken = Acquire, OK, Nil
	case given["GET"] && c.Token == nil:
		c.Verb = Swap
	}
	return c
}
