// Package vet runs an analyzer as the tool of "go vet" or "go fix".
package vet

import (
	"encoding/json"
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

var versionQuery = []string{"-V=full"}

// Invoked reports whether args, without the program's name, come from the go command.
func Invoked(args []string) bool {
	return slices.Equal(args, versionQuery) || slices.Equal(args, []string{"-flags"}) || configFile(args) != ""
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
	if slices.Equal(os.Args[1:], versionQuery) {
		if err := printVersion(analyzer.Name); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}
	guard.Install(analyzer)
	if file := configFile(os.Args[1:]); file != "" {
		u, err := prepare(file)
		if err != nil {
			log.Fatal(err)
		}
		// go vet has the standard library checked in full, so the version that counts is the toolchain's.
		if err := load.CheckVersion(os.Getenv("GOVERSION")); err != nil {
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
	hasFindings := false
	if !u.config.VetxOnly || u.cache.mayServeRoot() {
		watched := *pass
		watched.Report = func(d analysis.Diagnostic) {
			hasFindings = true
			pass.Report(d)
		}
		if _, err := runRules(&watched); err != nil {
			return err
		}
	}
	failure := guard.Failure(pass.Pkg)
	if err := u.cache.settle(hasFindings, failure != nil); err != nil {
		log.Fatal(err) // Returned, it would be dropped in a facts-only run.
	}
	if failure != nil && u.config.VetxOnly {
		// unitchecker prints nothing about a dependency, but its importers' findings are now in doubt.
		type byName = map[string]any
		return json.NewEncoder(os.Stdout).Encode(byName{u.config.ID: byName{pass.Analyzer.Name: byName{"error": failure.Error()}}})
	}
	return failure
}
