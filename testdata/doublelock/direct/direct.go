package direct

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"time"
)

type Roster struct {
	mu    sync.RWMutex
	names []string
}

func (r *Roster) Len() int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return len(r.names)
}

func (r *Roster) Add(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names = append(r.names, name)
}

func (r *Roster) Clear() {
	r.mu.Lock()
	r.names = nil
	r.mu.Lock() // want `r.mu is locked while it is already locked; the goroutine waits for itself forever`
}

func (r *Roster) Trim() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Len() > 10 { // want `Len .* r.mu while it is already locked`
		r.names = r.names[:10]
	}
}

func (r *Roster) Last() string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.names[r.Len()-1] // want `a writer that arrives in between deadlocks both`
}

func (r *Roster) AddOnce(name string) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if !slices.Contains(r.names, name) {
		r.Add(name) // want `while it is already read-locked; the goroutine waits`
	}
}

func (r *Roster) AddAll(names []string) {
	for _, name := range names {
		r.mu.Lock() // want `the previous iteration still holds it`
		defer r.mu.Unlock()
		r.names = append(r.names, name)
	}
}

func (r *Roster) Follow(ctx context.Context, names <-chan string) {
	for {
		select {
		case name := <-names:
			r.mu.Lock() // want `the previous iteration still holds it`
			defer r.mu.Unlock()
			r.names = append(r.names, name)
		case <-ctx.Done():
			return
		}
	}
}

func (r *Roster) Restart() {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.Add("host") // want `already locked`
	r.names = nil
}

// Deferred calls run in reverse, so Add comes after the unlock.
func (r *Roster) Reopen() {
	defer r.Add("host")
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names = nil
}

func (r *Roster) Push(name string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names = append(r.names, name)
	return r.Len() // want `already locked`
}

func (r *Roster) Pop() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	name := r.names[0]
	r.names = r.names[1:]
	if name == "" {
		return r.Pop() // want `already locked`
	}
	return name
}

func (r *Roster) Seed() {
	add := r.Add
	r.mu.Lock()
	defer r.mu.Unlock()
	add("guest") // want `already locked`
}

func (r *Roster) Fill() {
	reader := r.mu.RLocker()
	reader.Lock()
	defer reader.Unlock()
	r.Add("guest") // want `already read-locked`
}

func (r *Roster) Offer(name string) {
	if r.mu.TryLock() {
		defer r.mu.Unlock()
		r.Add(name) // want `already locked`
	}
}

// Lock is reached only if TryLock failed.
func (r *Roster) Contended() (waited bool) {
	if !r.mu.TryLock() {
		waited = true
		r.mu.Lock()
	}
	r.mu.Unlock()
	return waited
}

func (r *Roster) Notify(send func(int)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	go send(r.Len()) // want `already locked`
}

// These calls run on other goroutines, or after the return.
func (r *Roster) Later(wg *sync.WaitGroup) func() {
	r.mu.Lock()
	defer r.mu.Unlock()
	go r.Add("a")
	wg.Go(func() { r.Add("b") })
	time.AfterFunc(time.Second, func() { r.Add("c") })
	return func() { r.Add("d") }
}

// The new roster has a mutex of its own.
func (r *Roster) Copy() *Roster {
	r.mu.RLock()
	defer r.mu.RUnlock()
	fresh := new(Roster)
	for _, name := range r.names {
		fresh.Add(name)
	}
	return fresh
}

// The callee gives the lock up around the call that needs it.
func (r *Roster) Welcome() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.addUnlocked("guest")
}

func (r *Roster) addUnlocked(name string) {
	r.mu.Unlock()
	defer r.mu.Lock()
	r.Add(name)
}

// The argument tells the callee that the lock is held.
func (r *Roster) Wipe() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.truncate(true)
}

func (r *Roster) truncate(held bool) {
	if !held {
		r.mu.Lock()
		defer r.mu.Unlock()
	}
	r.names = nil
}

func (r *Roster) Shuffle() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reverse(true) // want `already locked`
}

func (r *Roster) reverse(lock bool) {
	if lock {
		r.mu.Lock()
		defer r.mu.Unlock()
	}
	slices.Reverse(r.names)
}

// Only another command takes the lock.
func (r *Roster) Ping() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.run("ping")
}

func (r *Roster) run(command string) string {
	if command == "count" {
		return strconv.Itoa(r.Len())
	}
	return "pong"
}

// The iteration that defers the unlock is the last.
func (r *Roster) Find(names []string) bool {
	for _, name := range names {
		if name != "" {
			r.mu.Lock()
			defer r.mu.Unlock()
			return slices.Contains(r.names, name)
		}
	}
	return false
}

// Each iteration locks another roster.
func Sum(rosters []*Roster) (n int) {
	for _, r := range rosters {
		r.mu.RLock()
		defer r.mu.RUnlock()
		n += len(r.names)
	}
	return n
}
