package effects_test

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

func TestAllNamesTheFunctionOfAPanic(t *testing.T) {
	program, graph := ssa.NewProgram(token.NewFileSet(), 0), new(effects.Graph)
	for _, name := range []string{"fine", "faulty", "later"} {
		body := program.NewFunction(name, new(types.Signature), "test")
		graph.Funcs = append(graph.Funcs, &effects.Func{Flow: &held.Flow{Func: &summary.Func{Name: name, Body: body}}})
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "analysing faulty: oops") {
			t.Errorf("the panic is %q, want it to name the function", got)
		}
	}()
	for f := range graph.All() {
		if f.Name == "faulty" {
			panic("oops")
		}
	}
}
