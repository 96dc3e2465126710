// Package load finds packages with the go command and type-checks them from
// source. Nothing is compiled, and a package whose function bodies cannot
// change a finding is read without them.
package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"
)

// A Query selects packages as the go command does.
type Query struct {
	Patterns []string
	Tags     string
	Tests    bool
}

// A Graph holds the packages that a Query matches and all that they import.
type Graph struct {
	// Roots are the packages to report on. As under go vet, a package that has
	// tests appears as its test variant only.
	Roots []*Package
	// Unmatched are the patterns that match no package.
	Unmatched []string

	sizes     types.Sizes
	toolchain string
}

// A Package is one compilation unit.
type Package struct {
	ID     string // such as "fmt [fmt.test]"
	Path   string
	Name   string
	Dir    string
	Module *analysis.Module // has an empty Path outside modules
	Files  []string
	// Imports is keyed by the path as the source spells it.
	Imports map[string]*Package
	// WithoutTests is the plain package of which this root is the test variant, or nil.
	WithoutTests *Package
	// withTests is the other way round. A package that is recompiled against
	// another's test variant has that other in copiedFor, and its own plain form in copyOf.
	withTests, copyOf, copiedFor *Package
	// Err is what the go command found wrong with the package.
	Err error
}

// listed is a package as "go list -json" prints it.
type listed struct {
	ImportPath, Name, Dir, ForTest     string
	Standard, DepOnly                  bool
	Match, Imports                     []string
	GoFiles, CgoFiles, CompiledGoFiles []string
	ImportMap                          map[string]string
	Module                             *analysis.Module
	Error                              *listedError
}

type listedError struct {
	Pos, Err    string
	ImportStack []string
}

func (e *listedError) Error() string {
	if last := len(e.ImportStack) - 1; last > 0 && strings.HasPrefix(e.Err, "import cycle") {
		// Sorted, a cycle reads the same wherever it is entered, and is reported once.
		cycle := e.ImportStack[slices.Index(e.ImportStack, e.ImportStack[last]):]
		return "import cycle not allowed among " + strings.Join(slices.Compact(slices.Sorted(slices.Values(cycle))), ", ")
	}
	return strings.TrimPrefix(e.Pos+": "+strings.TrimSpace(e.Err), ": ")
}

const listedFields = "ImportPath,Name,Dir,ForTest,Standard,DepOnly,Match,Imports,GoFiles,CgoFiles,CompiledGoFiles,ImportMap,Module,Error"

// List runs the go command in the working directory.
func List(ctx context.Context, query Query) (*Graph, error) {
	var (
		group   errgroup.Group
		entries []*listed
		env     goEnv
	)
	group.Go(func() error {
		out, err := goCommand(ctx, nil, "env", "-json", "GOARCH", "GOVERSION", "CGO_CFLAGS", "CGO_CXXFLAGS")
		if err != nil {
			return err
		}
		return json.Unmarshal(out, &env)
	})
	group.Go(func() (err error) {
		entries, err = list(ctx, query, nil)
		return err
	})
	err := group.Wait()
	if err == nil && slices.ContainsFunc(entries, (*listed).needsCgo) {
		entries, err = list(ctx, query, env.quickCgo())
	}
	if err == nil && slices.ContainsFunc(entries, (*listed).failsCgo) {
		// cgo compiles several files at once, and reports those that happen to fail first.
		entries, err = list(ctx, query, append(env.quickCgo(), "GOMAXPROCS=1"))
	}
	if err != nil {
		return nil, err
	}
	return &Graph{
		Roots:     roots(entries, link(entries)),
		Unmatched: unmatched(query.Patterns, entries),
		sizes:     types.SizesFor("gc", env.GOARCH),
		toolchain: env.GOVERSION,
	}, nil
}

type goEnv struct {
	GOARCH, GOVERSION string
	CFlags            string `json:"CGO_CFLAGS"`
	CXXFlags          string `json:"CGO_CXXFLAGS"`
}

// quickCgo returns the environment in which to run cgo. The go command also
// compiles the C code, which we never use, and optimising that can take minutes.
func (e goEnv) quickCgo() []string {
	const quick = " -O0 -w" // Hardened headers warn when not optimising.
	return []string{"CGO_CFLAGS=" + e.CFlags + quick, "CGO_CXXFLAGS=" + e.CXXFlags + quick}
}

// needsCgo spares most projects the C compiler: no exported declaration of the
// standard library depends on C.
func (l *listed) needsCgo() bool { return len(l.CgoFiles) > 0 && (!l.Standard || !l.DepOnly) }

func (l *listed) failsCgo() bool { return l.needsCgo() && l.Error != nil }

// list runs cgo only if it is given an environment for that.
func list(ctx context.Context, query Query, cgoEnv []string) ([]*listed, error) {
	args := []string{
		"list", "-e", "-deps", "-json=" + listedFields, "-buildvcs=false", "-pgo=off",
		"-test=" + strconv.FormatBool(query.Tests), "-compiled=" + strconv.FormatBool(cgoEnv != nil),
	}
	if query.Tags != "" { // An empty flag would override GOFLAGS.
		args = append(args, "-tags="+query.Tags)
	}
	out, err := goCommand(ctx, cgoEnv, slices.Concat(args, []string{"--"}, query.Patterns)...)
	if err != nil {
		return nil, err
	}
	var entries []*listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		entry := new(listed)
		if err := decoder.Decode(entry); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func goCommand(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	// By default the go command spends a third of a listing on garbage. The user's own setting, being later, wins.
	cmd.Env = slices.Concat([]string{"GOGC=400"}, cmd.Environ(), env)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return out, err
}

// link turns entries into packages, by ID.
func link(entries []*listed) map[string]*Package {
	byID := make(map[string]*Package, len(entries))
	for _, entry := range entries {
		byID[entry.ImportPath] = entry.newPackage()
	}
	linked := map[*Package]bool{}
	for _, entry := range entries {
		pkg := byID[entry.ImportPath]
		for spelled, id := range entry.imports() {
			// Dependencies come first, so an import that is not linked yet closes
			// a cycle. The go command has put the error on that package.
			if imported := byID[id]; linked[imported] {
				pkg.Imports[spelled] = imported
			} else if imported != nil {
				pkg.Err = cmp.Or(pkg.Err, imported.Err)
			}
		}
		linked[pkg] = true
		if entry.ForTest != "" && strings.TrimSuffix(pkg.Path, "_test") != entry.ForTest {
			pkg.copyOf, pkg.copiedFor = byID[pkg.Path], byID[entry.ForTest]
		}
	}
	return byID
}

// imports maps each import, as the source spells it, to an ID.
func (l *listed) imports() map[string]string {
	ids := make(map[string]string, len(l.Imports))
	for _, id := range l.Imports {
		ids[id] = id
	}
	for spelled, id := range l.ImportMap {
		delete(ids, id)
		ids[spelled] = id
	}
	return ids
}

func (l *listed) newPackage() *Package {
	path, _, _ := strings.Cut(l.ImportPath, " [")
	pkg := &Package{
		ID:      l.ImportPath,
		Path:    path,
		Name:    l.Name,
		Dir:     l.Dir,
		Module:  cmp.Or(l.Module, new(analysis.Module)),
		Imports: map[string]*Package{},
	}
	files := l.CompiledGoFiles
	if len(files) == 0 {
		files = slices.Concat(l.GoFiles, l.CgoFiles)
	}
	for _, file := range files {
		if !filepath.IsAbs(file) {
			file = filepath.Join(l.Dir, file)
		}
		pkg.Files = append(pkg.Files, file)
	}
	if l.Error != nil {
		pkg.Err = l.Error
	}
	return pkg
}

func roots(entries []*listed, byID map[string]*Package) (roots []*Package) {
	for _, entry := range entries {
		if len(entry.Match) == 0 || entry.ForTest != "" {
			continue
		}
		pkg, suffix := byID[entry.ImportPath], " ["+entry.ImportPath+".test]"
		if variant := byID[pkg.ID+suffix]; variant != nil {
			variant.WithoutTests, pkg.withTests = pkg, variant
			pkg = variant
		}
		roots = append(roots, pkg)
		if external := byID[entry.ImportPath+"_test"+suffix]; external != nil {
			roots = append(roots, external)
		}
	}
	return roots
}

func unmatched(patterns []string, entries []*listed) []string {
	matched := map[string]bool{}
	for _, entry := range entries {
		for _, pattern := range entry.Match {
			matched[filepath.Clean(pattern)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return matched[filepath.Clean(pattern)] })
}
