package writes

import (
	"encoding/json"
	"slices"
	"sort"
	"sync"
	"time"
)

type entry struct {
	value string
	used  time.Time
}

type Cache struct {
	mu      sync.RWMutex
	entries map[string]*entry
	keys    []string
	hits    int
}

func (c *Cache) Put(key, value string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[key] = &entry{value: value}
	c.keys = append(c.keys, key)
	c.hits = 0
}

func (c *Cache) Drop(key string) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	delete(c.entries, key) // want `c.entries is written while c.mu is only read-locked, so other readers race with the write`
}

func (c *Cache) Has(key string) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	c.hits++ // want `c.hits is written while c.mu is only read-locked`
	return c.entries[key] != nil
}

func (c *Cache) Get(key string) string {
	c.mu.RLock()
	defer c.mu.RUnlock()
	e := c.entries[key]
	e.used = time.Now() // want `is written while c.mu is only read-locked`
	return e.value
}

func (c *Cache) First() string {
	c.mu.RLock()
	defer c.mu.RUnlock()
	sort.Strings(c.keys) // want `c.keys is written`
	return c.keys[0]
}

func (c *Cache) ensure(key string) *entry {
	if c.entries[key] == nil {
		c.entries[key] = new(entry) // want `c.entries is written`
	}
	return c.entries[key]
}

func (c *Cache) Value(key string) string {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.ensure(key).value
}

func (c *Cache) view(f func()) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	f()
}

func (c *Cache) Forget() {
	c.view(func() {
		c.keys = nil // want `c.keys is written`
	})
}

func (c *Cache) all(yield func(string) bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for key := range c.entries {
		if !yield(key) {
			return
		}
	}
}

func (c *Cache) Purge() {
	for key := range c.all {
		delete(c.entries, key) // want `c.entries is written`
	}
}

func (c *Cache) Clear() {
	reader := c.mu.RLocker()
	reader.Lock()
	defer reader.Unlock()
	clear(c.entries) // want `c.entries is written`
}

func (c *Cache) Blank(key string) {
	c.mu.RLock()
	entries := c.entries
	entries[key] = nil // want `is written`
	c.mu.RUnlock()
}

func (c *Cache) Restore(data []byte) error {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return json.Unmarshal(data, &c.keys) // want `c.keys is written`
}

// The copy is sorted, not the original.
func (c *Cache) Keys() []string {
	c.mu.RLock()
	defer c.mu.RUnlock()
	keys := slices.Clone(c.keys)
	sort.Strings(keys)
	return keys
}

// The entry is copied before it is changed.
func (c *Cache) Redacted(key string) entry {
	c.mu.RLock()
	defer c.mu.RUnlock()
	e := *c.entries[key]
	e.value = ""
	return e
}

// The map that is filled is the caller's.
func (c *Cache) CopyTo(into map[string]string) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for key, e := range c.entries {
		into[key] = e.value
	}
}

// The read lock is traded for the write lock, and back.
func (c *Cache) Intern(key string) string {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if c.entries[key] == nil {
		c.mu.RUnlock()
		c.mu.Lock()
		c.entries[key] = new(entry)
		c.mu.Unlock()
		c.mu.RLock()
	}
	return c.entries[key].value
}

func (c *Cache) find(key string, create bool) *entry {
	if c.entries[key] == nil && create {
		c.entries[key] = new(entry)
	}
	return c.entries[key]
}

// With create false, find only reads.
func (c *Cache) Known(key string) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.find(key, false) != nil
}
