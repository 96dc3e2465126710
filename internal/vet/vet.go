// Package vet runs an analyzer as the tool of "go vet" or "go fix".
package vet

import (
	"encoding/json"
	"fmt"
	"go/version"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/locklint/locklint/internal/guard"
	"github.com/locklint/locklint/internal/load"
)

// oldestGo is the first version whose go vet keeps apart, in its cache, a package
// that was named and one that was only imported. Before it, findings go missing.
const oldestGo = "go1.27"

// Invoked reports whether args, without the program's name, come from the go command.
func Invoked(args []string) bool {
	return slices.Equal(args, []string{"-V=full"}) || slices.Equal(args, []string{"-flags"}) || configFile(args) != ""
}

func configFile(args []string) string {
	if len(args) > 0 && strings.HasSuffix(args[len(args)-1], "vet.cfg") {
		return args[len(args)-1]
	}
	return ""
}

// Main answers the go command and exits.
func Main(analyzer *analysis.Analyzer) {
	log.SetFlags(0)
	log.SetPrefix(analyzer.Name + ": ")
	guard.Install(analyzer)
	if file := configFile(os.Args[1:]); file != "" {
		u, err := prepare(file)
		if err != nil {
			log.Fatal(err)
		}
		if err := checkToolchain(os.Getenv("GOVERSION")); err != nil {
			if u.config.VetxOnly {
				os.Exit(0) // The packages that were asked for will say it.
			}
			log.Fatal(err)
		}
		run := analyzer.Run
		analyzer.Run = func(pass *analysis.Pass) (any, error) { return nil, u.analyse(pass, run) }
	}
	singlechecker.Main(analyzer)
}

// checkToolchain returns an error if the go command is too old, or too new: go vet has its standard library checked in full.
func checkToolchain(toolchain string) error {
	if version.IsValid(toolchain) && version.Compare(version.Lang(toolchain), oldestGo) < 0 {
		return fmt.Errorf("the cache of go vet in %s can hide findings: use %s or later, or run locklint by itself", toolchain, oldestGo)
	}
	return load.CheckVersion(toolchain)
}

// A unit is the one package that this process analyses.
type unit struct {
	config unitchecker.Config
	cache  *cacheEntry
}

// prepare reads the go command's instructions, and rewrites them for unitchecker.
func prepare(file string) (*unit, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	u := new(unit)
	if err := json.Unmarshal(data, &u.config); err != nil {
		return nil, err
	}
	u.cache = redirectFacts(&u.config)
	if u.needsOnlyDeclarations() {
		if err := u.substituteStubs(filepath.Dir(file)); err != nil {
			return nil, err
		}
	}
	if data, err = json.Marshal(u.config); err != nil {
		return nil, err
	}
	return u, os.WriteFile(file, data, 0o600)
}

func (u *unit) analyse(pass *analysis.Pass, runRules func(*analysis.Pass) (any, error)) error {
	if !u.config.VetxOnly {
		if _, err := runRules(pass); err != nil {
			return err
		}
	}
	failure := guard.Failure(pass.Pkg)
	if err := u.cache.settle(failure != nil); err != nil {
		log.Fatal(err) // Returned, it would be dropped in a facts-only run.
	}
	if failure != nil && u.config.VetxOnly {
		// unitchecker prints nothing about a dependency, but its importers' findings are now in doubt.
		type byName = map[string]any
		return json.NewEncoder(os.Stdout).Encode(byName{u.config.ID: byName{pass.Analyzer.Name: byName{"error": failure.Error()}}})
	}
	return failure
}
