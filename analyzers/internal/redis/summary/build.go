package summary

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/naming"
	"github.com/locklint/locklint/analyzers/internal/redis/symbolic"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/source"
)

// How far a command is carried. These keep facts small along any call chain.
const (
	maxDepth   = 10 // wrappers in all
	maxStale   = 4  // wrappers that add nothing to the key
	maxVisible = 32 // commands that a function shows its callers
)

// A Package holds the summaries of the package under analysis.
type Package struct {
	Source *source.Package
	Terms  *symbolic.Evaluator
	// Functions are those that send commands, callees first.
	Functions []*Function

	pass      *analysis.Pass
	funcs     []*ssa.Function
	parser    command.Parser
	summaries map[*ssa.Function]*Function
	visible   map[*ssa.Function][]*Site
	finish    func(*Function)
	methods   *implementations
	effects   map[*ssa.Function]effects
}

// Build summarises the functions of src outside its tests. It passes each to
// finish, which may mark its sites, before any caller sees it.
func Build(pass *analysis.Pass, src *source.Package, finish func(*Function)) *Package {
	p := &Package{
		Source:    src,
		pass:      pass,
		finish:    finish,
		summaries: map[*ssa.Function]*Function{},
		visible:   map[*ssa.Function][]*Site{},
		effects:   map[*ssa.Function]effects{},
	}
	p.funcs = slices.DeleteFunc(slices.Clone(src.Funcs()), func(fn *ssa.Function) bool { return src.InTest(fn.Pos()) })
	p.Terms = symbolic.New(src, p.funcs, func(object types.Object) []*term.Term { return p.factOf(object).Values })
	p.methods = indexImplementations(pass, src)
	for _, fn := range p.funcs {
		p.summarise(fn)
	}
	return p
}

// Package returns the package that f belongs to.
func (f *Function) Package() *Package { return f.pkg }

// summarise returns the sites of fn that its callers see. A recursive call sees none.
func (p *Package) summarise(fn *ssa.Function) []*Site {
	if p.summaries[fn] != nil {
		return p.visible[fn]
	}
	f := &Function{SSA: fn, pkg: p}
	p.summaries[fn] = f
	defer source.Blame(fn)
	for instr := range code.Instructions(fn) {
		if call, ok := instr.(ssa.CallInstruction); ok {
			f.addCall(call)
		} else {
			f.addHandedOut(instr)
		}
	}
	if len(f.Sites) > 0 {
		if declared := f.Declared(); declared != nil {
			f.Name, f.Receiver = naming.Split(declared.Name()), naming.Split(code.Receiver(declared))
		}
		f.markContext()
		p.finish(f)
		p.Functions = append(p.Functions, f)
		p.visible[fn] = f.visibleSites()
	}
	return p.visible[fn]
}

func (f *Function) add(site Site) {
	if _, ok := site.Instr.(*ssa.Go); ok || site.handed {
		site.Marks |= Postponed
	}
	site.In = f
	if site.Key != nil {
		site.Template, site.Resolved = site.Key.Template(), site.Key.Resolve()
	}
	if f.at == nil {
		f.at, f.byKey = map[ssa.Instruction][]*Site{}, map[term.Template][]*Site{}
	}
	f.byKey[site.bucket()] = append(f.byKey[site.bucket()], &site)
	f.Sites = append(f.Sites, &site)
	f.at[site.Instr] = append(f.at[site.Instr], &site)
}

func (f *Function) addCall(instr ssa.CallInstruction) {
	call := instr.Common()
	callee, args := code.Callee(call)
	if literal := code.Literal(call.Value); literal != nil {
		f.lift(Site{Instr: instr}, target{body: literal}, args)
	} else if callee != nil {
		t := f.pkg.resolve(callee, call)
		if t.client != nil {
			f.addDirect(Site{Instr: instr, Callee: callee, client: t.client}, args)
		} else {
			f.lift(Site{Instr: instr, Callee: callee}, t, args)
		}
	}
	for _, arg := range call.Args {
		if literal := code.Literal(arg); literal != nil {
			f.lift(Site{Instr: instr, callback: true}, target{body: literal}, nil)
		}
	}
}

// addHandedOut adds the functions that instr returns or stores.
func (f *Function) addHandedOut(instr ssa.Instruction) {
	var values []ssa.Value
	switch instr := instr.(type) {
	case *ssa.Return:
		values = instr.Results
	case *ssa.Phi:
		values = instr.Edges
	case *ssa.Store:
		if variable := code.Variable(instr.Addr); variable == nil || len(code.Stores(variable)) > 1 {
			values = []ssa.Value{instr.Val}
		}
	}
	for _, value := range values {
		switch fn, receiver := code.Function(value); {
		case fn != nil && fn.Parent() != nil:
			f.lift(Site{Instr: instr, handed: true}, target{body: fn}, nil)
		case len(receiver) > 0 && code.Object(fn) != nil:
			method := code.Object(fn)
			f.lift(Site{Instr: instr, Callee: method, handed: true}, f.pkg.declared(method), receiver)
		}
	}
}

func (f *Function) addDirect(site Site, args []ssa.Value) {
	if site.client.InProcess() && !site.client.Acquires() && !f.pkg.triesLocks(f.SSA) {
		return
	}
	terms := f.pkg.Terms.All(args)
	site.Context, site.Place = site.client.Context(terms), f.pkg.Source.Place(site.Instr.Pos())
	if site.client.Presumed {
		site.Marks |= Presumed
	}
	if site.Callee.Signature().Recv() != nil {
		site.batch = client.BatchOf(args[0])
	}
	for _, c := range site.client.Commands(&f.pkg.parser, terms) {
		site.Command = c
		f.add(site)
	}
}

// lift adds the commands of a callee to the site that calls it.
func (f *Function) lift(site Site, callee target, args []ssa.Value) {
	var inner []Site
	if callee.body != nil {
		for _, s := range f.pkg.summarise(callee.body) {
			inner = append(inner, Site{Op: s.Current(), Inner: s})
		}
	}
	for i := range callee.ops {
		inner = append(inner, Site{Op: callee.ops[i].Op, imported: &callee.ops[i]})
	}
	if len(inner) == 0 {
		return
	}
	bind := f.pkg.Terms.Binding(callee.owner, callee.body, site.Instr, args)
	for _, from := range inner {
		if site.handed && from.Verb != command.Delete && from.Verb != command.Expire || site.Callee != nil && from.Library == client.Sync {
			continue
		}
		site.Op, site.Inner, site.imported = from.Op, from.Inner, from.imported
		site.Context = bind(from.Context)
		commands := []command.Command{from.Map(bind)}
		if from.Verb == command.Pending {
			commands = f.pkg.parser.Parse(commands[0].Words)
		}
		for _, site.Command = range commands {
			site.Depth, site.Stale = from.Depth+1, from.Stale+staleness(from.Op, site.Op)
			f.add(site)
		}
	}
}

// staleness is 1 if a wrapper leaves a recognisable key as it was.
func staleness(inner, outer Op) int {
	if inner.Key == nil {
		return 0
	}
	if template := inner.Key.Template(); inner.Key.Open() && !template.Distinct() || template != outer.Key.Template() {
		return 0
	}
	return 1
}

func (f *Function) visibleSites() []*Site {
	var visible []*Site
	for _, site := range f.Sites {
		repeats := func(seen *Site) bool {
			return seen.Place == site.Place && seen.Verb == site.Verb && seen.Written().Instr == site.Written().Instr &&
				(site.Verb == command.Pending || seen.SameKey(site))
		}
		if site.mattersToCallers() && len(visible) < 4*maxVisible && !slices.ContainsFunc(visible, repeats) {
			visible = append(visible, site)
		}
	}
	if len(visible) > maxVisible {
		slices.SortStableFunc(visible, func(a, b *Site) int { return cmp.Or(rank(a)-rank(b), a.Depth-b.Depth) })
		visible = visible[:maxVisible]
	}
	return visible
}

func rank(site *Site) int {
	if site.Takes() {
		return 0
	}
	return 1
}

func (s *Site) mattersToCallers() bool {
	switch {
	case s.Depth >= maxDepth || s.Stale >= maxStale:
		return false
	case s.Has(Settled):
		return s.TTL.Amount.Open() || s.Value.Open() || s.Context.Open()
	case s.Verb == command.Multi || s.Verb == command.Exec:
		return len(s.In.Sites) == 1
	case s.Verb == command.Lease:
		return s.TTL.Amount.Open()
	}
	return true
}
