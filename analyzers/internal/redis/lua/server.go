package lua

import (
	"slices"
	"strings"
)

func (m *machine) holder(key Value) Holder {
	if holder, ok := m.changed[key.Number]; ok && key.Kind == Key {
		return holder
	}
	return m.start
}

// owns answers the script's question whether key holds token.
func (m *machine) owns(key, token Value) bool {
	m.comparisons = append(m.comparisons, Comparison{key, token})
	return m.holder(key) == Caller
}

// send plays the server: it records a command and replies to it.
func (m *machine) send(words []Value) Value {
	if m.aborted {
		return Value{}
	}
	m.calls = append(m.calls, Call{Words: words})
	key := nth(words, 1)
	present := m.holder(key) != Nobody
	switch name := strings.ToUpper(nth(words, 0).Text); name {
	case "GET", "GETRANGE", "HGET":
		return content(key, present)
	case "MGET", "HMGET":
		return Value{Kind: table, parts: []Value{content(key, present)}}
	case "HEXISTS", "SISMEMBER":
		return count(present && m.owns(key, nth(words, 2)))
	case "EXISTS", "EXPIRE", "PEXPIRE":
		return count(present)
	case "TTL", "PTTL":
		if !present {
			return number(-2)
		}
	case "DEL", "UNLINK":
		m.changed[key.Number] = Nobody
		return count(present)
	case "SETNX", "HSETNX", "MSETNX":
		return count(m.write(key, !present))
	case "SET", "SETEX", "PSETEX":
		ifAbsent := slices.ContainsFunc(words, func(word Value) bool { return strings.EqualFold(word.Text, "NX") })
		if m.write(key, !ifAbsent || !present) {
			return Value{Kind: True, Text: "OK"}
		}
		return boolean(false)
	}
	return Value{}
}

func (m *machine) write(key Value, allowed bool) bool {
	if allowed {
		m.changed[key.Number] = Caller
	}
	return allowed
}

func content(key Value, present bool) Value {
	if !present {
		return boolean(false)
	}
	return Value{Kind: stored, parts: []Value{key}}
}

func count(b bool) Value {
	if b {
		return number(1)
	}
	return number(0)
}
