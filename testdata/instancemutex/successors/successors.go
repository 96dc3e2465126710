// Package successors has instances that share state which their mutexes are not there for.
package successors

import "sync"

type Layer struct {
	mu    sync.Mutex
	notes map[string]int
	stale bool
}

func (l *Layer) Note(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.stale {
		l.notes[key]++
	}
}

// The new layer takes over.
func (l *Layer) Next() *Layer {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stale = true
	return &Layer{notes: l.notes}
}

type Settings struct {
	mu    sync.Mutex
	saves int
}

var settings = &Settings{}

// The global is the only instance that is saved.
func (s *Settings) save() {
	s.mu.Lock()
	defer s.mu.Unlock()
	settings.saves++
}

func Save() int {
	backup := &Settings{saves: settings.saves}
	settings.save()
	return keep(backup)
}

var keep = func(s *Settings) int { return s.saves }

type login struct{ token string }

func (l *login) renew() { l.token += "+" }
func (l *login) sign()  { l.renew() }

// The mutex is for the listeners.
type Client struct {
	mu        sync.Mutex
	listeners int
	login     *login
}

func (c *Client) dial() { c.login.sign() }

func (c *Client) Listen() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listeners++
	c.dial()
}

func (c *Client) Branch() *Client { return &Client{login: c.login} }
