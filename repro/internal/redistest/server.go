// Package redistest gives tests a Redis server, and clients that can be stalled
// or killed between two commands.
package redistest

import (
	"context"
	"crypto/rand"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
)

// addrEnv names a real server, as host:port, to use instead of miniredis.
const addrEnv = "LOCKLINT_REDIS_ADDR"

// ageKey takes ARGV[1] milliseconds off a key's TTL, if it has one.
var ageKey = redis.NewScript(`
local ttl = redis.call("PTTL", KEYS[1])
if ttl >= 0 then redis.call("PEXPIRE", KEYS[1], ttl - ARGV[1]) end
return ttl`)

// A Server is one test's share of a Redis server: the keys under a random prefix.
type Server struct {
	// Quiet turns off the transcript of commands and time.
	Quiet bool

	t      testing.TB
	addr   string
	prefix string
	admin  *redis.Client
	keys   sync.Map // every prefixed key that a peer has named
}

// Start connects to $LOCKLINT_REDIS_ADDR, or else starts miniredis.
// When the test ends it deletes the test's own keys, and no others.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, addr: os.Getenv(addrEnv), prefix: "locklint-repro:" + rand.Text() + ":"}
	if s.addr == "" {
		s.addr = miniredis.RunT(t).Addr()
	}
	s.admin = s.dial()
	if err := s.admin.Ping(t.Context()).Err(); err != nil {
		t.Fatalf("no Redis at %s (set %s to host:port, or unset it for miniredis): %v", s.addr, addrEnv, err)
	}
	t.Cleanup(func() {
		for key := range s.keys.Range {
			s.must(s.admin.Del(context.Background(), key.(string)))
		}
	})
	return s
}

// Elapse ages the test's keys by d. The test need not sleep, and the server's
// clock, which others may rely on, is left alone.
func (s *Server) Elapse(d time.Duration) {
	s.tell("... %v later", d)
	for key := range s.keys.Range {
		s.must(ageKey.Run(s.t.Context(), s.admin, []string{key.(string)}, d.Milliseconds()))
	}
}

// Keys counts the test's keys that exist now.
func (s *Server) Keys() int {
	count := 0
	for key := range s.keys.Range {
		exists := s.admin.Exists(s.t.Context(), key.(string))
		s.must(exists)
		count += int(exists.Val())
	}
	return count
}

func (s *Server) dial() *redis.Client {
	client := redis.NewClient(&redis.Options{
		Addr:            s.addr,
		Protocol:        2,
		DisableIdentity: true,
		MaxRetries:      -1, // a silent retry would change the interleaving
		ReadTimeout:     time.Minute,
	})
	s.t.Cleanup(func() { _ = client.Close() })
	return client
}

func (s *Server) must(cmd redis.Cmder) {
	if err := cmd.Err(); err != nil {
		s.t.Fatalf("Redis %s: %v", cmd.Name(), err)
	}
}

func (s *Server) tell(format string, args ...any) {
	if !s.Quiet {
		s.t.Logf(format, args...)
	}
}
