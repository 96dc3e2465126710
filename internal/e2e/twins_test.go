package e2e

import "testing"

// The standalone driver lets a package's test variant serve its importers. The other drivers never do.
const testedStore = `
-- store/store.go --
package store

import "sync"

type Store struct {
	Mu   sync.Mutex
	head *Cursor
}

type Cursor struct{ owner *Store }

func New() *Store {
	s := new(Store)
	s.head = &Cursor{owner: s}
	return s
}

func (c *Cursor) rewind() {
	c.owner.Mu.Lock()
	defer c.owner.Mu.Unlock()
}

func (s *Store) Rewind() { s.head.rewind() }
-- store/store_test.go --
package store

import "testing"

// In production a cursor never changes hands.
func TestAdopt(*testing.T) { New().head.owner = New() }
-- app/app.go --
package app

import "example.com/m/store"

func Restart(s *store.Store) {
	s.Mu.Lock()
	defer s.Mu.Unlock()
	s.Rewind()
}
`

func TestTestsOfAnImportChangeNothing(t *testing.T) {
	for name, more := range map[string]string{
		"alone": "",
		"a dot import with the same test name": `
-- app/app_test.go --
package app

import (
	"testing"

	. "example.com/m/store"
)

func TestAdopt(*testing.T) { Restart(New()) }
`,
		"a test method that would be ambiguous": `
-- store/export_test.go --
package store

func (*Store) Len() int { return 0 }
-- app/both.go --
package app

import (
	"bytes"

	"example.com/m/store"
)

type both struct {
	*store.Store
	*bytes.Buffer
}

var _ = both{}.Len
`,
		"tests that import each other's packages": `
-- clock/clock.go --
package clock

func Now() int { return 0 }
-- clock/clock_test.go --
package clock

import "example.com/m/store"

var _ = store.New
-- store/clock_test.go --
package store

import "example.com/m/clock"

var _ = clock.Now
`,
		"an external test through a recompiled package": `
-- store/outside_test.go --
package store_test

import (
	"example.com/m/app"
	"example.com/m/store"
)

func restart() { app.Restart(store.New()) }
`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "-- go.mod --\nmodule example.com/m\n\ngo 1.27\n"+testedStore)
			p.add(more)
			p.agree([]string{"app/app.go:8: doublelock"}, "./...")
		})
	}
}
