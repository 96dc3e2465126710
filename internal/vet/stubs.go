package vet

import (
	"fmt"
	"go/token"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/internal/load"
	"github.com/locklint/locklint/internal/scope"
)

// needsOnlyDeclarations reports whether no function body can change this run's facts or findings.
func (u *unit) needsOnlyDeclarations() bool {
	pkg := scope.Package{Path: u.config.ImportPath, Module: u.module(), Files: u.config.GoFiles}
	return u.config.VetxOnly && scope.NeverExports(pkg)
}

func (u *unit) module() *analysis.Module {
	if u.config.Module != nil {
		return u.config.Module
	}
	return &analysis.Module{Path: u.config.ModulePath, Version: u.config.ModuleVersion}
}

// substituteStubs writes the package's declarations to dir, and has unitchecker
// read those. That spares it the bodies, and the imports that only they use.
func (u *unit) substituteStubs(dir string) error {
	for i, name := range u.config.GoFiles {
		src, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if stub := load.Stub(name, src, u.standardName); stub != nil {
			u.config.GoFiles[i] = filepath.Join(dir, fmt.Sprintf("stub%d_%s", i, filepath.Base(name)))
			if err := os.WriteFile(u.config.GoFiles[i], stub, 0o600); err != nil {
				return err
			}
		}
	}
	u.config.ImportMap["unsafe"] = "unsafe"
	u.config.GoVersion = "" // A stub has lost the build constraint that may have raised it.
	return nil
}

// standardName returns the name of a package of the standard library, or "".
// The go command gives us no names, and elsewhere a path may suggest the wrong one.
func (u *unit) standardName(importPath string) string {
	if !u.config.Standard[u.config.ImportMap[importPath]] {
		return ""
	}
	unversioned, _, _ := module.SplitPathVersion(importPath)
	if name := path.Base(unversioned); token.IsIdentifier(name) {
		return name
	}
	return ""
}
