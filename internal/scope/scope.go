// Package scope decides whose function bodies can change a finding in another
// package. The engine and the standalone loader share the decision, so every
// driver sees the same facts. It reads source text, never types, because the
// loader must decide before it parses.
package scope

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// maxContainerSize is the most source, in bytes, that a plain container has.
const maxContainerSize = 128 << 10

// A Package is what Decide needs to know.
type Package struct {
	Path   string
	Module *analysis.Module
	Files  []string
	// Imports yields the verdicts on the direct imports. Decide calls it at most once.
	Imports func() []Verdict
}

// A Verdict says whether a package exports facts, and what its importers inherit.
type Verdict struct {
	// ExportsFacts is true if the engine summarises the package for its importers.
	ExportsFacts bool
	// Distributed is true if the package is, or reaches, a Redis client or a lock library.
	Distributed bool
	// Heavy is true if the package is, or reaches, something that no plain
	// container needs: the operating system, or a large or generated package.
	Heavy bool
	// Gates are the sorted names of the functions through which a caller can come to hold a lock.
	Gates []string
}

// Decide applies the policy. The standard library and the clients never export
// facts, because the engine has tables for them. The user's own modules always
// do. A package of another module does if its hand-written files take locks,
// wrap a gate of a package that does, reach a client, or make a plain container.
func Decide(pkg Package) (Verdict, error) {
	verdict, undecided, err := decideByKind(pkg)
	if len(undecided) > 0 {
		return decideDependency(undecided, pkg.Imports()), nil
	}
	return verdict, err
}

// NeverExports reports whether pkg exports no facts, whatever it imports. It does not call Imports.
func NeverExports(pkg Package) bool {
	verdict, undecided, err := decideByKind(pkg)
	return err == nil && len(undecided) == 0 && !verdict.ExportsFacts
}

// decideByKind returns a verdict, or else the hand-written sources on which that depends.
func decideByKind(pkg Package) (_ Verdict, undecided texts, _ error) {
	switch {
	case isStandard(pkg):
		return Verdict{Heavy: within(pkg.Path, systemPackages)}, nil, nil
	case len(pkg.Files) == 0: // A directory of external tests; golangci-lint analyses it as a package.
		return Verdict{}, nil, nil
	case isOwn(pkg):
		return Verdict{ExportsFacts: true, Heavy: true}, nil, nil
	case within(pkg.Path, clients):
		return Verdict{Distributed: true, Heavy: true}, nil, nil
	}
	sources, err := handWritten(pkg.Files)
	return Verdict{Heavy: true}, sources, err
}

func decideDependency(sources texts, imports []Verdict) Verdict {
	verdict := Verdict{
		Distributed: sources.mention(".SetNX(", ".Setnx("),
		Heavy:       sources.size() > maxContainerSize,
	}
	known := slices.Clone(mutexMethods)
	for _, imported := range imports {
		verdict.Distributed = verdict.Distributed || imported.Distributed
		verdict.Heavy = verdict.Heavy || imported.Heavy
		known = append(known, imported.Gates...)
	}
	var locks bool
	verdict.Gates, locks = gates(sources, known)
	container := !verdict.Heavy && sources.mention("\nfunc (")
	verdict.ExportsFacts = locks || verdict.Distributed || container
	return verdict
}

// isStandard goes by the path only where there is no module, so a module
// called "app" is not mistaken for the standard library.
func isStandard(pkg Package) bool {
	first, _, _ := strings.Cut(pkg.Path, "/")
	return !hasModule(pkg) && !strings.Contains(first, ".") &&
		first != "cmd" && !strings.HasPrefix(first, "command-line-arguments")
}

// isOwn reports whether pkg belongs to the main module, the workspace or no
// module. Only the version tells: go vet does not set Module.Main.
func isOwn(pkg Package) bool {
	if !hasModule(pkg) {
		return !strings.Contains(pkg.Path, "/vendor/")
	}
	return pkg.Module.Version == ""
}

func hasModule(pkg Package) bool { return pkg.Module != nil && pkg.Module.Path != "" }

func within(path string, trees []string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool {
		rest, ok := strings.CutPrefix(path, tree)
		return ok && (rest == "" || rest[0] == '/')
	})
}

func handWritten(files []string) (texts, error) {
	var sources texts
	for _, name := range files {
		src, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		header, err := parseHeader(name, src)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(ownHeader(header), saysDoNotEdit) {
			sources = append(sources, src)
		}
	}
	return sources, nil
}
