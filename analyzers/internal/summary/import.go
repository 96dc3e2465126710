package summary

import (
	"go/types"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/cond"
)

// Import returns the summary of fn that the fact carries.
func (f *Fact) Import(fn *types.Func, table *access.Table) *Func {
	d := decoder{reader: &reader{data: f.Paths}, table: table, paths: []*access.Path{nil}}
	for len(d.data) > 0 {
		if parent := d.path(); parent == nil {
			d.paths = append(d.paths, d.defineRoot())
		} else {
			d.paths = append(d.paths, d.defineStep(parent))
		}
	}
	d.reader = &reader{data: f.Func}
	return d.function(Name(fn))
}

// A decoder reads what an encoder wrote, so the order of the fields in its literals matters.
type decoder struct {
	*reader
	table *access.Table
	paths []*access.Path
}

func (d *decoder) function(name string) *Func {
	return &Func{
		Name:     name,
		Params:   readList(d.reader, d.path),
		Results:  readList(d.reader, func() Result { return d.result(name) }),
		Outcomes: readList(d.reader, d.outcome),
		Effects:  readList(d.reader, d.effect),
	}
}

func (d *decoder) result(name string) Result {
	result := Result{
		Root:  d.path(),
		Alias: d.path(), Fresh: d.flag(), Contents: readList(d.reader, d.content),
	}
	if d.flag() {
		result.Closure = &Closure{Func: d.function("the func from " + name)}
	}
	return result
}

func (d *decoder) content() access.Content {
	return access.Content{Variable: d.path(), Value: d.path(), Copied: d.flag()}
}

func (d *decoder) outcome() Outcome {
	return Outcome{
		When:    readList(d.reader, d.condition),
		Then:    readList(d.reader, d.condition),
		Changes: readList(d.reader, d.change),
	}
}

func (d *decoder) effect() *Effect {
	return &Effect{
		Kind:      EffectKind(d.small()),
		Path:      d.path(),
		Mode:      Mode(d.small()),
		Method:    d.text(),
		Place:     d.text(),
		Timing:    Timing(d.small()),
		Doubt:     Doubt{Calls: d.small(), Branches: d.small(), Modal: d.flag()},
		Holding:   readList(d.reader, d.lock),
		Without:   readList(d.reader, d.path),
		When:      readList(d.reader, d.condition),
		SteeredBy: readList(d.reader, d.path),
	}
}

func (d *decoder) change() Change { return Change{ChangeKind(d.small()), d.lock()} }

func (d *decoder) lock() Lock { return Lock{d.path(), Mode(d.small())} }

func (d *decoder) condition() cond.Fact {
	return cond.Fact{Less: d.flag(), X: d.path(), Y: d.path(), True: d.flag()}
}

func (d *decoder) path() *access.Path { return d.paths[d.number()] }

func (d *decoder) defineRoot() *access.Path {
	switch kind, name := access.RootKind(d.small()), d.text(); kind {
	case access.Param:
		return d.table.Placeholder()
	case access.Unknown:
		return d.table.Unknown()
	default:
		return d.table.Named(kind, name)
	}
}

func (d *decoder) defineStep(parent *access.Path) *access.Path {
	if kind := access.StepKind(d.small()); kind != access.Select {
		return parent.Extend(access.Step{Kind: kind, Index: d.path()})
	}
	return parent.Select(d.table.Intern(access.Field{Owner: d.text(), Name: d.text(), Inner: d.flag(), Embedded: d.flag()}))
}
