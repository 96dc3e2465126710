package summary

import (
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/symbolic"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// FactTypes are the facts that an analyzer using this package must declare.
var FactTypes = []analysis.Fact{new(objectFact), new(wrappersFact)}

// An objectFact describes a function, an interface method or a variable.
type objectFact struct {
	// Owner names the parameters in the terms. For an interface method it is the implementation.
	Owner string
	Ops   []exported
	// Values are a function's results, or the content of a variable.
	Values []*term.Term
}

func (*objectFact) AFact() {}

// An exported is a site as other packages see it.
type exported struct {
	Op
	Profile   Profile
	Responses [command.NumReplies]response
}

// A wrappersFact lists a package's exported types and methods that send commands.
type wrappersFact struct{ Types, Methods []string }

func (*wrappersFact) AFact() {}

func (p *Package) factOf(object types.Object) (fact objectFact) {
	p.pass.ImportObjectFact(object, &fact)
	return fact
}

// importedWrappers asks only direct imports, as go vet knows no others.
func importedWrappers(pass *analysis.Pass) iter.Seq2[*types.Package, wrappersFact] {
	return func(yield func(*types.Package, wrappersFact) bool) {
		for _, imported := range pass.Pkg.Imports() {
			var fact wrappersFact
			if pass.ImportPackageFact(imported, &fact) && !yield(imported, fact) {
				return
			}
		}
	}
}

// Matters reports, without building SSA, whether the package can send a command or make a script.
func Matters(pass *analysis.Pass) bool {
	if client.Modelled(pass.Pkg.Path()) {
		return false
	}
	wrapped := map[string]bool{}
	for _, wrappers := range importedWrappers(pass) {
		for _, name := range wrappers.Methods {
			wrapped[name] = true
		}
	}
	for _, object := range pass.TypesInfo.Uses {
		fn, ok := object.(*types.Func)
		if !ok {
			continue
		}
		if known := client.Lookup(fn); known != nil && (known.Acquires() || !known.InProcess()) {
			return true
		}
		if client.Plumbing(fn) || client.IsSetNX(fn) || wrapped[fn.Name()] && isAbstract(fn) {
			return true
		}
		var fact objectFact
		if fn.Pkg() != nil && fn.Pkg() != pass.Pkg && pass.ImportObjectFact(fn.Origin(), &fact) && len(fact.Ops) > 0 {
			return true
		}
	}
	return false
}

func isAbstract(fn *types.Func) bool {
	return fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type())
}

// Export hands the summaries to importers.
func (p *Package) Export() {
	var wrappers wrappersFact
	for _, fn := range p.funcs {
		object := code.Object(fn)
		if object == nil || !object.Exported() {
			continue
		}
		fact := objectFact{Owner: symbolic.Owner(object), Ops: p.exportOps(target{body: fn})}
		p.export(object, fact, p.Terms.Results(fn))
		if len(fact.Ops) > 0 && code.Receiver(object) != "" {
			wrappers.Types = append(wrappers.Types, code.Receiver(object))
			wrappers.Methods = append(wrappers.Methods, object.Name())
		}
	}
	scope := p.Source.Types.Scope()
	for _, name := range scope.Names() {
		if object := scope.Lookup(name); !p.Source.InTest(object.Pos()) {
			p.exportMember(object)
		}
	}
	wrappers.Types = slices.DeleteFunc(wrappers.Types, func(name string) bool { return !scope.Lookup(name).Exported() })
	if len(wrappers.Types) > 0 {
		wrappers.Types = slices.Compact(slices.Sorted(slices.Values(wrappers.Types)))
		p.pass.ExportPackageFact(&wrappers)
	}
}

func (p *Package) exportMember(object types.Object) {
	if global, ok := p.funcs[0].Pkg.Members[object.Name()].(*ssa.Global); ok && object.Exported() {
		if value := p.Terms.Global(global); value != nil {
			p.export(object, objectFact{}, []*term.Term{value})
		}
		return
	}
	iface, ok := object.Type().Underlying().(*types.Interface)
	if _, isType := object.(*types.TypeName); !ok || !isType {
		return
	}
	for method := range iface.ExplicitMethods() {
		if method.Pkg() != p.Source.Types || !method.Exported() || method != method.Origin() {
			continue
		}
		if t, ok := p.implementation(iface, method); ok {
			p.export(method, objectFact{Owner: t.owner, Ops: p.exportOps(t)}, nil)
		}
	}
}

func (p *Package) export(object types.Object, fact objectFact, values []*term.Term) {
	if slices.ContainsFunc(values, func(value *term.Term) bool { return value.Kind != term.Opaque }) {
		for _, value := range values {
			fact.Values = append(fact.Values, value.Portable())
		}
	}
	if len(fact.Ops)+len(fact.Values) > 0 {
		p.pass.ExportObjectFact(object, &fact)
	}
}

func (p *Package) exportOps(t target) []exported {
	ops := t.ops
	for _, site := range p.visible[t.body] {
		if site.Library == client.Sync {
			continue
		}
		op := exported{Op: site.Current(), Profile: site.profileOfFunction()}
		op.Command, op.Context = op.Map((*term.Term).Portable), op.Context.Portable()
		for reply := command.Nil; reply < command.NumReplies; reply++ {
			if site.Verb == command.Pending || reply == site.IfTaken || reply == site.IfVacant {
				op.Responses[reply] = site.responseOfFunction(reply)
			}
		}
		ops = append(ops, op)
	}
	return ops
}
