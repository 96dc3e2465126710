package vet

import (
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"
)

// A cacheEntry decides whether the go command may cache this run.
//
// Before Go 1.27, a package has the same cache key whether it is vetted by name
// or only for its facts, and a hit replays what the first run printed. That
// hides findings in one order and prints unasked ones in the other. A clean
// package prints nothing either way, so only one with findings must stay out.
//
// The go command caches whatever it can read at VetxOutput, and gives that path
// to importers. To stay out, we make it a directory and put the facts inside.
type cacheEntry struct {
	config *unitchecker.Config
	output string // where the go command looks for the facts
	// importsVolatile is set if the facts of an import are missing from the
	// key, which keeps this package out too: the go command cannot hash a directory.
	importsVolatile bool
}

// redirectFacts makes unitchecker write its facts to the working directory,
// which settle chooses once the findings are known.
func redirectFacts(config *unitchecker.Config) *cacheEntry {
	entry := &cacheEntry{config: config, output: config.VetxOutput}
	config.VetxOutput = filepath.Base(entry.output)
	for path, file := range config.PackageVetx {
		if info, err := os.Stat(file); err == nil && info.IsDir() {
			config.PackageVetx[path] = filepath.Join(file, filepath.Base(file))
			entry.importsVolatile = true
		}
	}
	return entry
}

// keyIsAmbiguous reports whether another run could have the same key and the other role.
func (e *cacheEntry) keyIsAmbiguous() bool {
	fixed := version.Compare(os.Getenv("GOVERSION"), "go1.27") >= 0
	// A test variant is only ever vetted by name.
	return !fixed && !slices.ContainsFunc(e.config.GoFiles, isTestFile)
}

// mayServeRoot reports whether this facts-only run could be replayed for a run
// by name. Not if the package has tests, and always will: go vet then runs its
// test variant instead. That spares the rules most dependencies.
func (e *cacheEntry) mayServeRoot() bool {
	return e.keyIsAmbiguous() && (!e.isReadOnly() || e.witness() == "")
}

func (e *cacheEntry) isReadOnly() bool {
	return slices.ContainsFunc([]string{os.Getenv("GOROOT"), os.Getenv("GOMODCACHE")}, func(tree string) bool {
		return tree != "" && strings.HasPrefix(e.config.Dir, tree+string(filepath.Separator))
	})
}

// witness returns a test file for which go vet runs the package's test variant, or "".
func (e *cacheEntry) witness() string {
	entries, _ := os.ReadDir(e.config.Dir) // Without a listing there is no such file.
	for _, entry := range entries {
		file := filepath.Join(e.config.Dir, entry.Name())
		if isTestFile(file) && !slices.Contains(e.config.IgnoredFiles, file) && isWitness(file) {
			return file
		}
	}
	return ""
}

func isTestFile(file string) bool {
	name := filepath.Base(file)
	return strings.HasSuffix(name, "_test.go") && name[0] != '_' && name[0] != '.'
}

// settle chooses where the facts go, and with that whether the run is cached.
func (e *cacheEntry) settle(hasFindings, failed bool) error {
	unreliable := failed || e.importsVolatile
	if !unreliable && (!hasFindings || !e.keyIsAmbiguous() || e.config.VetxOnly && relyOn(e.witness())) {
		return os.Chdir(filepath.Dir(e.output))
	}
	if err := os.Mkdir(e.output, 0o700); err != nil {
		return err
	}
	return os.Chdir(e.output)
}
