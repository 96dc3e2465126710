package summary

import (
	"go/types"
	"strconv"

	"github.com/locklint/locklint/analyzers/internal/access"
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

// A Fact is a summary on its way to another package. Drivers decode the facts
// of every import, and few are ever used, so it stays packed until Import.
type Fact struct {
	// Func refers to paths by their position in Paths, counted from 1.
	Paths, Func []byte
}

// AFact marks Fact as an analysis.Fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return strconv.Itoa(len(f.Paths)+len(f.Func)) + " bytes" }
