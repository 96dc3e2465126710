package summary

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/symbolic"
	"github.com/locklint/locklint/analyzers/internal/source"
)

// A target is what a call runs: a client's function, a body in this package,
// or another package's summary.
type target struct {
	client *client.Function
	body   *ssa.Function
	ops    []exported
	owner  string // of the parameters of a declared function
}

func (p *Package) declared(fn *types.Func) target {
	if fn.Pkg() == p.Source.Types {
		return target{body: p.Terms.Body(fn), owner: symbolic.Owner(fn)}
	}
	fact := p.factOf(fn)
	return target{ops: fact.Ops, owner: fact.Owner}
}

func (p *Package) resolve(callee *types.Func, call *ssa.CallCommon) target {
	if known := client.Lookup(callee); known != nil {
		return target{client: known}
	}
	if !call.IsInvoke() {
		return p.declared(callee)
	}
	iface, _ := call.Value.Type().Underlying().(*types.Interface)
	if t, ok := p.implementation(iface, callee); ok {
		return t
	}
	if t := p.declared(callee); len(t.ops) > 0 {
		return t
	}
	return target{client: client.Presume(iface, callee)}
}

// implementation returns the method that stands for an interface's. Beside the
// one that talks to Redis there are often fakes and in-memory ones, which do
// not count, and variants for clusters, which must agree.
func (p *Package) implementation(iface *types.Interface, method *types.Func) (found target, ok bool) {
	var gist []gistOfOp
	for _, candidate := range p.methods.of(iface, method) {
		t := p.declared(candidate)
		switch other := p.gist(t); {
		case len(other) == 0:
		case !ok:
			found, gist, ok = t, other, true
		case !slices.Equal(gist, other):
			return target{}, false
		}
	}
	return found, ok
}

type gistOfOp struct {
	verb             uint8
	expires, checked bool
}

func (p *Package) gist(t target) []gistOfOp {
	var gist []gistOfOp
	add := func(op Op) { gist = append(gist, gistOfOp{uint8(op.Verb), !op.TTL.None(), op.Token != nil}) }
	for _, op := range t.ops {
		add(op.Op)
	}
	if t.body != nil {
		for _, site := range p.summarise(t.body) {
			add(site.Op)
		}
	}
	return slices.Compact(gist)
}

// triesLocks reports whether fn, or a function around it, has so far called a TryLock of package sync.
func (p *Package) triesLocks(fn *ssa.Function) bool {
	for ; fn != nil; fn = fn.Parent() {
		if f := p.summaries[fn]; f != nil && slices.ContainsFunc(f.Sites, func(s *Site) bool { return s.Library == client.Sync }) {
			return true
		}
	}
	return false
}

// implementations finds the methods behind an interface among the types that
// every driver shows: this package's, and the exported ones of direct imports.
type implementations struct {
	byMethod map[string][]*types.Named
	found    map[interfaceMethod][]*types.Func
}

type interfaceMethod struct {
	iface  *types.Interface
	method *types.Func
}

func indexImplementations(pass *analysis.Pass, src *source.Package) *implementations {
	index := &implementations{byMethod: map[string][]*types.Named{}, found: map[interfaceMethod][]*types.Func{}}
	for _, name := range src.Types.Scope().Names() {
		if object := src.Types.Scope().Lookup(name); !src.InTest(object.Pos()) {
			index.add(object)
		}
	}
	for imported, wrappers := range importedWrappers(pass) {
		for _, name := range wrappers.Types {
			index.add(imported.Scope().Lookup(name))
		}
	}
	return index
}

func (index *implementations) add(object types.Object) {
	name, ok := object.(*types.TypeName)
	if !ok || name.IsAlias() || types.IsInterface(name.Type()) {
		return
	}
	for method := range types.NewMethodSet(types.NewPointer(name.Type())).Methods() {
		index.byMethod[method.Obj().Name()] = append(index.byMethod[method.Obj().Name()], name.Type().(*types.Named))
	}
}

func (index *implementations) of(iface *types.Interface, method *types.Func) []*types.Func {
	// Any type may be an io.Closer or a fmt.Stringer.
	if root, _, _ := strings.Cut(code.Path(method), "/"); iface == nil || slices.Contains(commonInterfaces, root) {
		return nil
	}
	key := interfaceMethod{iface, method}
	found, ok := index.found[key]
	if ok {
		return found
	}
	for _, named := range index.byMethod[method.Name()] {
		object, _, _ := types.LookupFieldOrMethod(named, true, method.Pkg(), method.Name())
		if fn, ok := object.(*types.Func); ok && implements(named, iface, method) {
			found = append(found, fn.Origin())
		}
	}
	index.found[key] = found
	return found
}

var commonInterfaces = []string{"", "context", "database", "encoding", "fmt", "io", "net", "sort", "sync"}

func implements(named *types.Named, iface *types.Interface, called *types.Func) bool {
	declaring, _ := called.Signature().Recv().Type().(*types.Named)
	if named.TypeParams().Len() == 0 && (declaring == nil || declaring.TypeParams().Len() == 0) {
		return types.Implements(types.NewPointer(named), iface)
	}
	// Before instantiation, only names and the number of parameters can be compared.
	for method := range iface.Methods() {
		object, _, _ := types.LookupFieldOrMethod(named, true, method.Pkg(), method.Name())
		if fn, ok := object.(*types.Func); !ok || fn.Signature().Params().Len() != method.Signature().Params().Len() {
			return false
		}
	}
	return true
}
