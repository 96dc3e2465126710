package command_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

var scripts = []struct{ name, lua, want string }{
	{"one-liner", `if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) end`, `delete "k" if "t"`},
	{"early return", "local v = redis.pcall('GET', KEYS[1])\r\nif not (ARGV[1] == v) then return 0 end\r\nredis.call('UNLINK', KEYS[1])", `delete "k" if "t"`},
	{"and-or", `return server.call("get", KEYS[1]) == ARGV[1] and server.call("del", KEYS[1]) or 0`, `delete "k" if "t"`},
	{"shebang and BOM", "\uFEFF#!lua flags=no-cluster\nif redis.call('get', KEYS[1]) == ARGV[1] then redis.call('pexpire', KEYS[1], ARGV[2]) end", `expire "k" if "t"`},
	{"loop", `local all = redis.call("mget", unpack(KEYS))
		for i, _ in ipairs(KEYS) do if all[i] ~= ARGV[1] then return false end end
		redis.call("del", unpack(KEYS))`, `delete "k" if "t"`},
	{"prefix", `local v = redis.call("get", KEYS[1]) if v and v:sub(1, 8) == ARGV[1] then redis.call("del", KEYS[1]) end`, `delete "k" if "t"`},
	{"helper", `local function mine(k) return cjson.decode(redis.call("get", k)).id == ARGV[1] end
		if mine(KEYS[1]) then redis.call("del", KEYS[1]) end`, `delete "k" if "t"`},
	{"reentrant release", `if redis.call("hexists", KEYS[1], ARGV[1]) == 0 then return nil end
		if redis.call("hget", KEYS[1], "n") == "1" then redis.call("del", KEYS[1]) end`, `delete "k" if "t"`},
	{"guards another key", `if redis.call("get", KEYS[1]) == ARGV[1] then redis.call("del", KEYS[2]) end`, ``},
	{"bare", `return redis.call("del", KEYS[1])`, `delete "k"`},
	{"presence only", `if redis.call("exists", KEYS[1]) > 0 then redis.call("del", KEYS[1]) end`, `delete "k"`},
	{"comparison unused", `if redis.call("get", KEYS[1]) ~= ARGV[1] then redis.log(1, "odd") end redis.call("del", KEYS[1])`, `delete "k"`},
	{"inverted", `if redis.call("get", KEYS[1]) ~= ARGV[1] then redis.call("del", KEYS[1]) end`, `delete "k"`},
	{"undecidable", `if string.len(redis.call("get", KEYS[1])) > 9 then redis.call("del", KEYS[1]) end`, ``},
	{"token within the value", `if string.find(redis.call("get", KEYS[1]), ARGV[1]) then redis.call("del", KEYS[1]) end`, `delete "k" if "t"`},
	{"token within the value, as a method", `local v = redis.call("get", KEYS[1]) if v and v:find(ARGV[1], 1, true) then redis.call("del", KEYS[1]) end`, `delete "k" if "t"`},
	{"assert", `assert(redis.call("get", KEYS[1]) == ARGV[1]) return redis.call("del", KEYS[1])`, `delete "k" if "t"`},
	{"error", `if redis.call("get", KEYS[1]) ~= ARGV[1] then error("not ours") end return redis.call("del", KEYS[1])`, `delete "k" if "t"`},
	{"set nx", `return redis.call("set", KEYS[1], ARGV[1], "nx", "px", ARGV[2])`, `acquire "k" for 500ms`},
	{"setnx then expire", `if redis.call("setnx", KEYS[1], ARGV[1]) == 1 then redis.call("expire", KEYS[1], 9) end`, `acquire "k" for 9s`},
	{"get then set", `if not redis.call("get", KEYS[1]) then redis.call("set", KEYS[1], ARGV[1]) end`, `acquire "k"`},
	{"hash as a lock", `if not redis.call("hget", KEYS[1], "owner") then redis.call("hset", KEYS[1], "owner", ARGV[1]) end`, `acquire "k"`},
	{"entry of a hash", `if not redis.call("hget", KEYS[1], ARGV[1]) then redis.call("hset", KEYS[1], ARGV[1], ARGV[2]) end`, ``},
	{"first of a batch", `if redis.call("setnx", KEYS[1], ARGV[1]) == 0 then redis.call("incrby", KEYS[2], ARGV[2]) end`, `count "other"`},
	{"call with no words", `redis.call() redis.call("setnx", KEYS[1], ARGV[1])`, `acquire "k"`},
	{"call with no words, then a condition", `redis.call() if x then redis.call("setnx", KEYS[1], ARGV[1]) end`, `acquire "k"`},
	{"syntax error", `if %s then`, ``},
	{"endless recursion", `local function f() f() f() end f() redis.call("del", KEYS[1])`, ``},
	{"too many paths", strings.Repeat("if x then y = 1 end ", 20) + `redis.call("del", KEYS[1])`, ``},
}

func run(lua string) []command.Command {
	list := func(a, b string) *term.Term { return term.ListOf(term.String(a), term.String(b)) }
	return new(command.Parser).Parse(term.ListOf(term.String("RUN"), term.String(lua), list("k", "other"), list("t", "500")))
}

func describe(commands []command.Command) string {
	verbs := map[command.Verb]string{command.Acquire: "acquire", command.Delete: "delete", command.Expire: "expire", command.Count: "count"}
	var lines []string
	for _, c := range commands {
		line := fmt.Sprint(verbs[c.Verb], " ", c.Key)
		if c.Token != nil {
			line += fmt.Sprint(" if ", c.Token)
		} else if ttl, ok := c.TTL.Constant(); ok {
			line += fmt.Sprint(" for ", ttl)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestScripts(t *testing.T) {
	for _, script := range scripts {
		if got := describe(run(script.lua)); got != script.want {
			t.Errorf("%s: got %q, want %q", script.name, got, script.want)
		}
	}
}

// FuzzScript checks that any text is read without a panic or a hang, and that a
// trailing comment, which cannot change what a script does, does not change the reading.
func FuzzScript(f *testing.F) {
	for _, script := range scripts {
		f.Add(script.lua)
	}
	f.Fuzz(func(t *testing.T, lua string) {
		commands := run(lua)
		for _, c := range commands {
			if c.Key == nil || !c.Scripted {
				t.Errorf("incomplete command %+v", c)
			}
		}
		if len(commands) == 0 || len(lua) > 1<<15 {
			return
		}
		if got, want := describe(run(lua+"\n-- redis.call('del', KEYS[2])")), describe(commands); got != want {
			t.Errorf("with a comment: got %q, want %q", got, want)
		}
	})
}
