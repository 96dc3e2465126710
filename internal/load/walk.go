package load

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/locklint/locklint/internal/scope"
)

// A Failure is one reason why roots could not be analysed.
type Failure struct {
	Err error
	// Roots are the import paths of the roots that have the fault or import it.
	Roots []string
}

// Walk type-checks the roots and what they need, and calls visit for each
// package, in parallel, with the results of visiting its imports. A package's
// syntax is garbage once its visit returns, and its types and result are once
// its importers' are.
func Walk[Result any](graph *Graph, visit func(unit *Unit, imported []Result) Result) []Failure {
	w := &walker[Result]{
		fset: token.NewFileSet(), sizes: graph.sizes, toolchain: graph.toolchain,
		visit: visit,
		cpus:  make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	errs := make([]error, len(graph.Roots))
	var group sync.WaitGroup
	for i, root := range w.plan(graph.Roots) {
		group.Go(func() {
			errs[i] = root.load().err
			if errs[i] != nil && root.withoutTests != nil {
				root.withoutTests.load()
			}
		})
	}
	group.Wait()
	return failures(graph.Roots, errs)
}

type walker[Result any] struct {
	checker
	visit func(*Unit, []Result) Result
	// cpus bounds the packages in progress, and so the syntax in memory.
	cpus chan struct{}
}

// A node is the work on one package. It is done on demand, once.
type node[Result any] struct {
	*Package
	root         bool
	imports      map[string]*node[Result]
	importers    []*node[Result]
	withoutTests *node[Result]
	twins[Result]
	verdict func() (scope.Verdict, error)
	load    func() loaded[Result]
}

type loaded[Result any] struct {
	types  *types.Package
	result Result
	err    error // of this package or of one that it imports
}

func (w *walker[Result]) plan(roots []*Package) []*node[Result] {
	shared := map[*Package]*node[Result]{}
	var nodeOf, newNode func(*Package) *node[Result]
	nodeOf = func(pkg *Package) *node[Result] {
		if shared[pkg] == nil {
			shared[pkg] = newNode(pkg)
		}
		return shared[pkg]
	}
	newNode = func(pkg *Package) *node[Result] {
		n := &node[Result]{Package: pkg, imports: map[string]*node[Result]{}}
		for spelled, imported := range pkg.Imports {
			n.imports[spelled] = nodeOf(imported)
			n.imports[spelled].importers = append(n.imports[spelled].importers, n)
		}
		n.dotImports = sync.OnceValue(n.readDotImports)
		n.verdict = sync.OnceValues(n.decide)
		n.load = sync.OnceValue(func() loaded[Result] { return w.load(n) })
		return n
	}
	nodes := make([]*node[Result], len(roots))
	for i, root := range roots {
		nodes[i] = nodeOf(root)
		nodes[i].root = true
		if root.WithoutTests != nil {
			nodes[i].withoutTests = newNode(root.WithoutTests)
			nodes[i].withoutTests.root = true
		}
	}
	linkTwins(nodes, nodeOf)
	return nodes
}

func (n *node[Result]) decide() (scope.Verdict, error) {
	return scope.Decide(scope.Package{
		Path:   n.Path,
		Module: n.Module,
		Files:  n.Files,
		Imports: func() (verdicts []scope.Verdict) {
			for _, imported := range n.imports {
				verdict, _ := imported.verdict() // Loading it reports the error.
				verdicts = append(verdicts, verdict)
			}
			return verdicts
		},
	})
}

func (w *walker[Result]) load(n *node[Result]) (out loaded[Result]) {
	if n.Err != nil {
		return loaded[Result]{err: n.Err}
	}
	if twin := w.standIn(n); twin != nil {
		return twin.load()
	}
	unit := &Unit{Package: n.Package, Root: n.root, Fset: w.fset, Sizes: w.sizes}
	needed := slices.Sorted(maps.Keys(n.imports))
	w.withCPU(func() {
		unit.Verdict, out.err = n.verdict()
		if out.err == nil && !unit.HasBodies() {
			needed, out.err = w.parseOutline(unit)
		}
	})
	if out.err != nil {
		return out
	}
	imports, results, err := n.loadImports(needed)
	if err != nil {
		return loaded[Result]{err: err}
	}
	w.withCPU(func() {
		if out.err = w.check(unit, imports); out.err == nil {
			out.types, out.result = unit.Types, w.visit(unit, results)
		}
	})
	return out
}

func (n *node[Result]) loadImports(needed []string) (map[string]*types.Package, []Result, error) {
	for _, spelled := range needed {
		go n.imports[spelled].load()
	}
	imports := make(map[string]*types.Package, len(needed))
	results := make([]Result, len(needed))
	for i, spelled := range needed {
		imported := n.imports[spelled].load()
		if imported.err != nil {
			return nil, nil, imported.err
		}
		imports[spelled], results[i] = imported.types, imported.result
	}
	return imports, results, nil
}

func (w *walker[Result]) withCPU(work func()) {
	w.cpus <- struct{}{}
	defer func() { <-w.cpus }()
	work()
}

// failures groups roots by the text of their error, which the variants of a package share.
func failures(roots []*Package, errs []error) (all []Failure) {
	index := map[string]int{}
	for i, err := range errs {
		if err == nil {
			continue
		}
		at, ok := index[err.Error()]
		if !ok {
			at, index[err.Error()] = len(all), len(all)
			all = append(all, Failure{Err: err})
		}
		all[at].Roots = append(all[at].Roots, roots[i].Path)
	}
	return all
}

func (f Failure) Error() string {
	text := fmt.Sprintf("%v\n\tnot analysed: %s", f.Err, f.Roots[0])
	if more := len(f.Roots) - 1; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}
