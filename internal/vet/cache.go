package vet

import (
	"os"
	"path/filepath"

	"golang.org/x/tools/go/analysis/unitchecker"
)

// A cacheEntry keeps a run that failed out of the go command's cache, which would
// hold its facts and drop its error. The next run would then pass.
//
// The go command caches whatever it can read at VetxOutput, and gives that path
// to importers. To stay out, we make it a directory and put the facts inside.
type cacheEntry struct {
	output string // where the go command looks for the facts
	// importsFailed keeps this package out too: the go command cannot hash a
	// directory, so the facts of that import are missing from the key.
	importsFailed bool
}

// redirectFacts makes unitchecker write its facts to the working directory,
// which settle chooses once the outcome is known.
func redirectFacts(config *unitchecker.Config) *cacheEntry {
	entry := &cacheEntry{output: config.VetxOutput}
	config.VetxOutput = filepath.Base(entry.output)
	for path, file := range config.PackageVetx {
		if info, err := os.Stat(file); err == nil && info.IsDir() {
			config.PackageVetx[path] = filepath.Join(file, filepath.Base(file))
			entry.importsFailed = true
		}
	}
	return entry
}

// settle chooses where the facts go, and with that whether the run is cached.
func (e *cacheEntry) settle(failed bool) error {
	if !failed && !e.importsFailed {
		return os.Chdir(filepath.Dir(e.output))
	}
	if err := os.Mkdir(e.output, 0o700); err != nil {
		return err
	}
	return os.Chdir(e.output)
}
