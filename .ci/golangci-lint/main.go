// Command golangci-lint is golangci-lint with the locklint plugin. It is what
// "golangci-lint custom" builds from .custom-gcl.yml, without the git clone.
// CI lints and tests with it, and the benchmark times it.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	_ "github.com/locklint/locklint/analyzers/golangci"
)

func main() {
	register.Plugin("empty", func(any) (register.LinterPlugin, error) { return empty{}, nil })
	register.Plugin("onefact", func(any) (register.LinterPlugin, error) { return empty{[]analysis.Fact{new(unused)}}, nil })
	// The version "(devel)" makes the binary's hash part of the cache key.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}

// empty is the benchmark's baseline: a plugin that wants types and does nothing.
// With a type of fact, it shows what golangci-lint charges for having any.
type empty struct{ facts []analysis.Fact }

type unused struct{}

func (*unused) AFact() {}

func (empty) GetLoadMode() string { return register.LoadModeTypesInfo }

func (e empty) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{{
		Name:      "empty",
		FactTypes: e.facts,
		Doc:       "does nothing",
		Run:       func(*analysis.Pass) (any, error) { return nil, nil },
	}}, nil
}
