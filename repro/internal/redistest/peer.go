package redistest

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/redis/go-redis/v9"
)

var errKilled = errors.New("the process was killed")

// A Peer stands for one process of a service. Use it from one goroutine at a time.
type Peer struct {
	// Client is a real go-redis client, confined to the test's keys.
	Client *redis.Client

	server *Server
	name   string
	killed bool

	sent          int
	beforeSend    func()
	lastReply     time.Time
	shortestPause time.Duration
}

// Peer connects a process that goes by name in the transcript.
func (s *Server) Peer(name string) *Peer {
	p := &Peer{Client: s.dial(), server: s, name: name, shortestPause: math.MaxInt64}
	s.must(p.Client.Ping(s.t.Context())) // keeps the handshake out of the hook
	p.Client.AddHook(hook{p})
	return p
}

// Kill ends the process as far as Redis can tell: no further command arrives.
func (p *Peer) Kill() {
	p.server.tell("%s is killed", p.name)
	p.killed = true
}

// Interrupt calls operation and holds it up after the given number of commands,
// for as long as meanwhile runs. An operation that needs no more commands than
// that cannot be interrupted, so meanwhile then follows it.
func (p *Peer) Interrupt(commands int, operation, meanwhile func()) {
	at := p.sent + commands
	p.beforeSend = func() {
		if p.sent == at {
			p.beforeSend = nil
			meanwhile()
		}
	}
	operation()
	if p.beforeSend != nil {
		p.beforeSend = nil
		meanwhile()
	}
}

// ShortestPause is the least time that the peer has left between a reply and its next command.
func (p *Peer) ShortestPause() time.Duration { return p.shortestPause }

// A Job calls work while it holds the lock on id, or else returns an error.
type Job = func(ctx context.Context, rdb *redis.Client, id string, work func(context.Context) error) error

// Try runs job in this process and reports whether it got to do its work.
func (p *Peer) Try(ctx context.Context, job Job, id string, work func()) (worked bool) {
	err := job(ctx, p.Client, id, func(ctx context.Context) error {
		worked = true
		work()
		return ctx.Err()
	})
	if err != nil {
		p.server.tell("%s gives up: %v", p.name, err)
	}
	return worked
}

func (p *Peer) send(ctx context.Context, cmd redis.Cmder, next redis.ProcessHook) error {
	if p.beforeSend != nil {
		p.beforeSend()
	}
	if p.killed {
		return errKilled
	}
	if p.sent > 0 {
		p.shortestPause = min(p.shortestPause, time.Since(p.lastReply))
	}
	request := describe(cmd)
	if err := p.server.confine(cmd); err != nil {
		return err
	}
	err := next(ctx, cmd)
	switch {
	case redis.HasErrorPrefix(err, "NOSCRIPT"):
		return err // go-redis sends the script itself next; the two count as one command
	case err != nil && !errors.Is(err, redis.Nil) && ctx.Err() == nil:
		// A broken server must not pass for a refused lock.
		p.server.t.Fatalf("%s: %s: %v", p.name, request, err)
	}
	p.server.tell("%s: %s -> %s", p.name, request, describeReply(cmd, err))
	p.sent++
	p.lastReply = time.Now()
	return err
}

// hook routes a client's commands through its Peer.
type hook struct{ peer *Peer }

func (hook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (h hook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error { return h.peer.send(ctx, cmd, next) }
}

func (hook) ProcessPipelineHook(redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(context.Context, []redis.Cmder) error {
		return errors.New("redistest cannot confine a pipeline to the test's keys")
	}
}
