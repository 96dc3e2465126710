package summary

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/cond"
)

// Imported returns the summary of a function of another package that does nothing of note.
func Imported(fn *types.Func, paths *access.Table) *Func {
	signature := fn.Signature()
	params := signature.Params().Len()
	if signature.Recv() != nil {
		params++
	}
	return blank(Name(fn), params, signature.Results().Len(), paths)
}

// Name spells a function as "Func" or "Type.Method".
func Name(fn *types.Func) string {
	if receiver := fn.Signature().Recv(); receiver != nil && access.TypeName(receiver.Type()) != "" {
		return access.ShortName(access.TypeName(receiver.Type())) + "." + fn.Name()
	}
	return fn.Name()
}

func blank(name string, params, results int, paths *access.Table) *Func {
	f := &Func{Name: name, Outcomes: Returns(), Params: make([]*access.Path, params), Results: make([]Result, results)}
	for i := range f.Params {
		f.Params[i] = paths.Placeholder()
	}
	for i := range f.Results {
		f.Results[i].Root = paths.Placeholder()
	}
	return f
}

// A Fact is a summary on its way to another package. It refers to paths by
// their position in Paths, counted from 1.
type Fact struct {
	Paths  []wirePath
	Fields []access.Field
	Func   wireFunc
}

// AFact marks Fact as an analysis.Fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return strconv.Itoa(len(f.Func.Effects)) + " effects" }

type wirePath struct {
	Parent int
	Step   access.StepKind
	Field  int
	Index  int
	Root   access.RootKind
	Name   string
}

type wireFunc struct {
	Params   []int
	Results  []wireResult
	Outcomes []wireOutcome
	Effects  []wireEffect
}

type wireResult struct {
	Root, Alias int
	Fresh       bool
	Contents    []wireContent
	Closure     *wireFunc
}

type wireContent struct {
	Variable, Value int
	Copied          bool
}

type wireOutcome struct {
	When, Then []wireCondition
	Changes    []wireLock
}

type wireCondition struct {
	X, Y       int
	Less, True bool
}

type wireLock struct {
	Change ChangeKind
	Path   int
	Mode   Mode
}

type wireEffect struct {
	Kind          EffectKind
	Lock          wireLock
	Method, Place string
	Timing        Timing
	Doubt         Doubt
	Holding       []wireLock
	Without       []int
	When          []wireCondition
}

// maxExportedEffects of each kind keeps facts small however deep the imports
// go. The effects that are fewest calls away come first.
const maxExportedEffects = 32

// Export returns the fact for f, or nil if importers would learn nothing from it.
// place names the position of an effect in this package.
func Export(f *Func, place func(*Effect) string) *Fact {
	informative := func(r Result) bool { return r.Alias != nil || r.Fresh || r.Closure != nil }
	if len(f.Effects) == 0 && len(f.Outcomes) == 1 && !f.ChangesLocks() && !slices.ContainsFunc(f.Results, informative) {
		return nil
	}
	e := encoder{ids: map[*access.Path]int{}, place: place}
	e.fact.Func = e.function(Closure{Func: f})
	return new(e.fact) // A pointer into the encoder would keep the whole package alive.
}

type encoder struct {
	fact    Fact
	ids     map[*access.Path]int
	binding access.Binding
	place   func(*Effect) string
}

func mapSlice[From, To any](from []From, convert func(From) To) (to []To) {
	for _, element := range from {
		to = append(to, convert(element))
	}
	return to
}

func (e *encoder) function(c Closure) wireFunc {
	outer := e.binding
	e.binding = c.Binding
	defer func() { e.binding = outer }()

	var w wireFunc
	for _, param := range c.Func.Params[c.Bound:] {
		w.Params = append(w.Params, e.declare(param))
	}
	for _, result := range c.Func.Results {
		w.Results = append(w.Results, e.result(result, c.Func.Body != nil && c.Func.Body.Parent() == nil && c.Bound == 0))
	}
	w.Outcomes = mapSlice(c.Func.Outcomes, func(o Outcome) wireOutcome {
		return wireOutcome{mapSlice(o.When, e.condition), mapSlice(o.Then, e.condition), mapSlice(o.Changes, e.change)}
	})
	count := map[EffectKind]int{}
	for _, effect := range c.Func.Effects {
		if count[effect.Kind]++; count[effect.Kind] <= maxExportedEffects {
			w.Effects = append(w.Effects, e.effect(effect))
		}
	}
	return w
}

func (e *encoder) result(r Result, declared bool) wireResult {
	w := wireResult{Root: e.declare(r.Root), Alias: e.path(r.Alias), Fresh: r.Fresh}
	w.Contents = mapSlice(r.Contents, func(c access.Content) wireContent {
		return wireContent{e.path(c.Variable), e.path(c.Value), c.Copied}
	})
	if r.Closure != nil && declared && len(e.fact.Paths) < maxPaths {
		closure := e.function(*r.Closure)
		w.Closure = &closure
	}
	return w
}

// maxPaths ends a chain of functions that return each other.
const maxPaths = 1024

func (e *encoder) effect(effect *Effect) wireEffect {
	return wireEffect{
		Kind: effect.Kind, Lock: e.lock(Lock{effect.Path, effect.Mode}),
		Method: effect.Method, Place: e.place(effect), Timing: effect.Timing, Doubt: effect.Doubt,
		Holding: mapSlice(effect.Holding, e.lock),
		Without: mapSlice(effect.Without, e.path),
		When:    mapSlice(effect.When, e.condition),
	}
}

func (e *encoder) change(c Change) wireLock { return wireLock{c.Kind, e.path(c.Path), c.Mode} }

func (e *encoder) lock(l Lock) wireLock { return wireLock{Path: e.path(l.Path), Mode: l.Mode} }

func (e *encoder) condition(f cond.Fact) wireCondition {
	return wireCondition{e.path(f.X), e.path(f.Y), f.Less, f.True}
}

func (e *encoder) declare(root *access.Path) int { return e.add(root, wirePath{Root: access.Param}) }

func (e *encoder) add(p *access.Path, w wirePath) int {
	e.fact.Paths = append(e.fact.Paths, w)
	e.ids[p] = len(e.fact.Paths)
	return e.ids[p]
}

func (e *encoder) path(p *access.Path) int {
	if p == nil {
		return 0
	}
	p = e.binding.Apply(p)
	if kind := p.Root.Kind; (kind == access.Param || kind == access.Local) && e.ids[p.Root.Path] == 0 {
		p = p.Anonymous()
	}
	return e.bound(p)
}

func (e *encoder) bound(p *access.Path) int {
	switch {
	case p == nil:
		return 0
	case e.ids[p] != 0:
		return e.ids[p]
	case p.IsRoot() && (p.Root.Kind == access.Global || p.Root.Kind == access.Const):
		return e.add(p, wirePath{Root: p.Root.Kind, Name: p.Root.Name})
	case p.IsRoot():
		return e.add(p, wirePath{Root: access.Unknown})
	}
	w := wirePath{Parent: e.bound(p.Parent), Step: p.Step.Kind, Index: e.bound(p.Step.Index)}
	if field := p.Step.Field; field != nil {
		if !slices.Contains(e.fact.Fields, *field) {
			e.fact.Fields = append(e.fact.Fields, *field)
		}
		w.Field = slices.Index(e.fact.Fields, *field)
	}
	return e.add(p, w)
}

// Import returns the summary of fn that the fact carries.
func (f *Fact) Import(fn *types.Func, paths *access.Table) *Func {
	d := decoder{nil}
	for _, w := range f.Paths {
		switch {
		case w.Step == access.Select:
			d = append(d, d[w.Parent].Select(paths.Intern(f.Fields[w.Field])))
		case w.Parent != 0:
			d = append(d, d[w.Parent].Extend(access.Step{Kind: w.Step, Index: d[w.Index]}))
		case w.Root == access.Param:
			d = append(d, paths.Placeholder())
		case w.Root == access.Unknown:
			d = append(d, paths.Unknown())
		default:
			d = append(d, paths.Named(w.Root, w.Name))
		}
	}
	return d.function(f.Func, Name(fn))
}

type decoder []*access.Path

func (d decoder) path(id int) *access.Path { return d[id] }

func (d decoder) lock(w wireLock) Lock { return Lock{d[w.Path], w.Mode} }

func (d decoder) change(w wireLock) Change { return Change{w.Change, d.lock(w)} }

func (d decoder) condition(w wireCondition) cond.Fact {
	return cond.Fact{Test: cond.Test{Less: w.Less, X: d[w.X], Y: d[w.Y]}, True: w.True}
}

func (d decoder) function(w wireFunc, name string) *Func {
	return &Func{
		Name:    name,
		Params:  mapSlice(w.Params, d.path),
		Results: mapSlice(w.Results, func(r wireResult) Result { return d.result(r, name) }),
		Outcomes: mapSlice(w.Outcomes, func(o wireOutcome) Outcome {
			return Outcome{mapSlice(o.When, d.condition), mapSlice(o.Changes, d.change), mapSlice(o.Then, d.condition)}
		}),
		Effects: mapSlice(w.Effects, func(e wireEffect) *Effect {
			return &Effect{
				Kind: e.Kind, Path: d[e.Lock.Path], Mode: e.Lock.Mode,
				Method: e.Method, Place: e.Place, Timing: e.Timing, Doubt: e.Doubt,
				Holding: mapSlice(e.Holding, d.lock),
				Without: mapSlice(e.Without, d.path),
				When:    mapSlice(e.When, d.condition),
			}
		}),
	}
}

func (d decoder) result(w wireResult, name string) Result {
	result := Result{Root: d[w.Root], Returned: access.Returned{Alias: d[w.Alias], Fresh: w.Fresh}}
	result.Contents = mapSlice(w.Contents, func(c wireContent) access.Content {
		return access.Content{Variable: d[c.Variable], Value: d[c.Value], Copied: c.Copied}
	})
	if w.Closure != nil {
		result.Closure = &Closure{Func: d.function(*w.Closure, "the func from "+name)}
	}
	return result
}
