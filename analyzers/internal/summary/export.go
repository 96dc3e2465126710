package summary

import (
	"slices"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/cond"
)

const (
	// maxExportedEffects of each kind keeps facts small however deep the imports
	// go. The effects that are fewest calls away come first.
	maxExportedEffects = 32
	// maxPaths ends a chain of functions that return each other.
	maxPaths = 1024
)

// Export returns the fact for f, or nil if importers would learn nothing from it.
// place names the position of an effect in this package.
func Export(f *Func, place func(*Effect) string) *Fact {
	informative := func(r Result) bool { return r.Alias != nil || r.Fresh || r.Closure != nil }
	if len(f.Effects) == 0 && len(f.Outcomes) == 1 && !f.ChangesLocks() && !slices.ContainsFunc(f.Results, informative) {
		return nil
	}
	e := encoder{writer: new(writer), ids: map[*access.Path]int{}, place: place}
	e.function(Closure{Func: f})
	return &Fact{Paths: e.paths.data, Func: e.data}
}

// An encoder writes a summary. Each method is undone by the decoder's of the same name.
type encoder struct {
	*writer
	paths   writer
	count   int // of paths
	ids     map[*access.Path]int
	binding access.Binding
	place   func(*Effect) string
}

func (e *encoder) function(c Closure) {
	outer := e.binding
	e.binding = c.Binding
	defer func() { e.binding = outer }()

	declared := c.Func.Body != nil && c.Func.Body.Parent() == nil && c.Bound == 0
	count := map[EffectKind]int{}
	effects := slices.DeleteFunc(slices.Clone(c.Func.Effects), func(effect *Effect) bool {
		count[effect.Kind]++
		return count[effect.Kind] > maxExportedEffects
	})
	writeList(e.writer, c.Func.Params[c.Bound:], e.declare)
	writeList(e.writer, c.Func.Results, func(r Result) { e.result(r, declared) })
	writeList(e.writer, c.Func.Outcomes, e.outcome)
	writeList(e.writer, effects, e.effect)
}

func (e *encoder) result(r Result, declared bool) {
	e.declare(r.Root)
	e.path(r.Alias)
	e.flag(r.Fresh)
	writeList(e.writer, r.Contents, e.content)
	hasClosure := r.Closure != nil && declared && e.count < maxPaths
	if e.flag(hasClosure); hasClosure {
		e.function(*r.Closure)
	}
}

func (e *encoder) content(c access.Content) {
	e.path(c.Variable)
	e.path(c.Value)
	e.flag(c.Copied)
}

func (e *encoder) outcome(o Outcome) {
	writeList(e.writer, o.When, e.condition)
	writeList(e.writer, o.Then, e.condition)
	writeList(e.writer, o.Changes, e.change)
}

func (e *encoder) effect(effect *Effect) {
	e.small(uint8(effect.Kind))
	e.path(effect.Path)
	e.small(uint8(effect.Mode))
	e.text(effect.Method)
	e.text(e.place(effect))
	e.small(uint8(effect.Timing))
	e.small(effect.Doubt.Calls)
	e.small(effect.Doubt.Branches)
	e.flag(effect.Doubt.Modal)
	writeList(e.writer, effect.Holding, e.lock)
	writeList(e.writer, effect.Without, e.path)
	writeList(e.writer, effect.When, e.condition)
	writeList(e.writer, effect.SteeredBy, e.path)
}

func (e *encoder) change(c Change) {
	e.small(uint8(c.Kind))
	e.lock(c.Lock)
}

func (e *encoder) lock(l Lock) {
	e.path(l.Path)
	e.small(uint8(l.Mode))
}

func (e *encoder) condition(f cond.Fact) {
	e.flag(f.Less)
	e.path(f.X)
	e.path(f.Y)
	e.flag(f.True)
}

func (e *encoder) path(p *access.Path) {
	if p != nil {
		p = e.binding.Apply(p)
		if kind := p.Root.Kind; (kind == access.Param || kind == access.Local) && e.ids[p.Root.Path] == 0 {
			p = p.Anonymous()
		}
	}
	e.number(e.id(p))
}

func (e *encoder) declare(root *access.Path) { e.number(e.defineRoot(root, access.Param, "")) }

// id returns the position of p among the paths, which it joins if it is new.
func (e *encoder) id(p *access.Path) int {
	switch {
	case p == nil:
		return 0
	case e.ids[p] != 0:
		return e.ids[p]
	case !p.IsRoot():
		return e.defineStep(p)
	case p.Root.Kind == access.Global || p.Root.Kind == access.Const:
		return e.defineRoot(p, p.Root.Kind, p.Root.Name)
	}
	return e.defineRoot(p, access.Unknown, "")
}

func (e *encoder) defineRoot(p *access.Path, kind access.RootKind, name string) int {
	e.paths.number(0) // It has no parent.
	e.paths.small(uint8(kind))
	e.paths.text(name)
	return e.assignID(p)
}

func (e *encoder) defineStep(p *access.Path) int {
	parent, index := e.id(p.Parent), e.id(p.Step.Index)
	e.paths.number(parent)
	e.paths.small(uint8(p.Step.Kind))
	if field := p.Step.Field; p.Step.Kind == access.Select {
		e.paths.text(field.Owner)
		e.paths.text(field.Name)
		e.paths.flag(field.Inner)
		e.paths.flag(field.Embedded)
	} else {
		e.paths.number(index)
	}
	return e.assignID(p)
}

func (e *encoder) assignID(p *access.Path) int {
	e.count++
	e.ids[p] = e.count
	return e.count
}
