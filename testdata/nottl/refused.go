package nottl

import (
	"time"

	"github.com/gomodule/redigo/redis"
)

type lease struct {
	conn   redis.Conn
	length time.Duration
}

func (l *lease) take(key string, ttl time.Duration) bool {
	reply, err := l.conn.Do("SET", key, "taken", "NX", "PX", int(ttl/time.Millisecond))
	return err == nil && reply != nil
}

// Nothing sets the length, and Redis refuses PX 0: the lock is never taken.
func (l *lease) Lock(key string) bool { return l.take(key, l.length) }

func (l *lease) Unlock(key string) { l.conn.Do("DEL", key) }

func NewLease(conn redis.Conn) *lease { return &lease{conn: conn} }
