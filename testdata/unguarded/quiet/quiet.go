// Package quiet has uses without the lock at moments when nothing else runs.
package quiet

import "sync"

type Crew struct {
	mu      sync.Mutex
	name    string
	members map[string]bool
	shifts  map[string]int
	rounds  int
	failure error
}

func (c *Crew) Serve(names <-chan string) {
	go func() {
		for name := range names {
			c.Hire(name)
			c.Fire(name)
		}
	}()
}

func (c *Crew) Hire(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.members[name] = true
	c.shifts[name]++
	c.rounds++
}

func (c *Crew) Fire(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.members, name)
	delete(c.shifts, name)
	c.rounds++
}

func (c *Crew) size() (n int) {
	for range c.members {
		n++
	}
	return n
}

// It assigns freely too, so it is for setting up.
func (c *Crew) Rename(name string) {
	c.name = name
	println(c.size())
}

func (c *Crew) isFresh() bool { return c.rounds == 0 }

// A plain value, read on the way by a helper.
func (c *Crew) Greeting() string {
	if c.isFresh() {
		return "hello"
	}
	return ""
}

func (c *Crew) forget(name string) { delete(c.shifts, name) }

func (c *Crew) Retire(name string) {
	// The caller has stopped the crew, so mu is not locked.
	c.forget(name)
}

func (c *Crew) Watch(errs <-chan error) {
	go func() {
		for err := range errs {
			c.mu.Lock()
			c.failure = err
			c.mu.Unlock()
		}
	}()
}

func (c *Crew) Fail(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failure = err
}

// Failure means nothing until the channel of errors is closed.
func (c *Crew) Failure() error { return c.failure }

type Rota struct {
	mu          sync.Mutex
	days, weeks map[string]int
}

func (r *Rota) Serve(names <-chan string) {
	go func() {
		for name := range names {
			r.Book(name)
		}
	}()
}

func (r *Rota) Book(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.days[name]++
	r.weeks[name]++
}

func (r *Rota) Handle(name string)   { r.dispatch(name) }
func (r *Rota) dispatch(name string) { r.apply(name) }

func (r *Rota) apply(name string) {
	r.fill(name)
	r.strike(name)
}

// So far from any caller, filling a map may be part of setting up. Deleting is not.
func (r *Rota) fill(name string) { r.days[name] = 0 }

func (r *Rota) strike(name string) {
	delete(r.weeks, name) // want `r.weeks is written without Rota.mu`
}
