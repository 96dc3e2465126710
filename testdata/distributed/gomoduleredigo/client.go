package gomoduleredigo

import (
	"time"

	"github.com/gomodule/redigo/redis"

	"fixtures/distributed/scripts"
)

var release = redis.NewScript(1, scripts.Release)

func right(c redis.Conn, token string, work func()) {
	if reply, err := c.Do("set", redis.Args{"kiln", token}.Add("nx", "px", 9000)...); err != nil || reply == nil {
		return
	}
	defer release.Do(c, "kiln", token)
	work()
}

func split(c redis.Conn) {
	if n, _ := redis.Int(c.Do("SetNX", "seen", 1)); n == 1 { // want "setnxexpire"
		c.Do("pExpire", "seen", 500)
	}
}

func careless(c redis.Conn, work func()) {
	if _, err := c.Do("SET", "lock:press", 1, "EX", 9, "NX"); err != nil { // want "uncheckedlock"
		return
	}
	defer c.Do("del", "lock:press") // want "unlockowner"
	work()
}

func watched(c redis.Conn, token string, work func()) {
	if _, err := redis.String(c.Do("SET", "lathe", token, "NX", "EX", time.Minute)); err != nil { // want "ttlunit"
		return
	}
	work()
	c.Do("WATCH", "lathe")
	if holder, _ := redis.String(c.Do("GET", "lathe")); holder == token {
		c.Send("MULTI")
		c.Send("DEL", "lathe")
		c.Do("EXEC")
	}
}

func inline(c redis.Conn, token string, work func()) {
	if _, err := redis.String(c.Do("SET", "saw", token, "NX", "EX", 9)); err == redis.ErrNil {
		return
	}
	defer c.Do("EVAL", "return redis.call('del', KEYS[1])", 1, "saw", token) // want "unlockowner"
	work()
}
