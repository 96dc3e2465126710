package mru

import "slices"

// A List remembers what was last found.
type List struct {
	names []string
	last  string
}

func (l *List) Add(name string) { l.names = append(l.names, name) }

func (l *List) Len() int { return len(l.names) }

func (l *List) Find(name string) bool {
	l.last = name
	return slices.Contains(l.names, name)
}
