// Package cached has getters that lock only if an atomic pointer has no answer ready.
package cached

import (
	"sync"
	"sync/atomic"
)

type Atlas struct {
	mu      sync.Mutex
	pages   []string
	index   atomic.Pointer[[]string]
	current atomic.Pointer[string]
}

func (a *Atlas) Index() []string {
	if index := a.index.Load(); index != nil {
		return *index
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return append([]string(nil), a.pages...)
}

func (a *Atlas) Keep() {
	page := a.current.Load()
	if page == nil {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.pages = append(a.pages, *page)
}

func (a *Atlas) Reprint() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.Index())
}

func (a *Atlas) Bind() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.Keep() // want `a.Keep locks a.mu while it is already locked`
}

type Roll struct {
	mu     sync.Mutex
	names  []string
	length atomic.Int64
}

func (r *Roll) Length() int64 {
	if known := r.length.Load(); known > 0 {
		return known
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.length.Store(int64(len(r.names)) + 1)
	return r.length.Load()
}

func (r *Roll) Number() int64 {
	r.Length()
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.Length()
}

func (r *Roll) Guess() int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.Length() // want `r.Length locks r.mu while it is already locked`
}
