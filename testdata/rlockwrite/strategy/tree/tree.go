// Package tree has one walk for all its operations.
package tree

type Tree map[string]int

type visitor interface {
	visit(t Tree, key string) int
}

type (
	getter struct{}
	taker  struct{}
)

func (getter) visit(t Tree, key string) int { return t[key] }

func (taker) visit(t Tree, key string) int {
	value := t[key]
	delete(t, key)
	return value
}

type operation struct{ visitor }

var get, take = &operation{getter{}}, &operation{taker{}}

func (t Tree) walk(op *operation, key string) int { return op.visit(t, key) }

func (t Tree) Get(key string) int  { return t.walk(get, key) }
func (t Tree) Take(key string) int { return t.walk(take, key) }
