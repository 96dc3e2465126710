package check

import (
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// A factSet holds what was exported about one package. It is written only
// while that package is analysed, and read by its importers afterwards.
type factSet struct {
	pkg     *types.Package
	imports []*factSet
	order   []factKey
	facts   map[factKey]analysis.Fact
}

type factKey struct {
	object types.Object // nil for a fact about the package
	kind   reflect.Type
}

func (s *factSet) export(object types.Object, fact analysis.Fact) {
	key := factKey{object, reflect.TypeOf(fact)}
	if s.facts[key] == nil {
		s.order = append(s.order, key)
	}
	// A copy, because a fact that is a field of something larger would keep all of that alive.
	own := reflect.New(key.kind.Elem())
	own.Elem().Set(reflect.ValueOf(fact).Elem())
	s.facts[key] = own.Interface().(analysis.Fact)
}

func (s *factSet) lookUp(object types.Object, into analysis.Fact) bool {
	if s == nil {
		return false
	}
	fact, ok := s.facts[factKey{object, reflect.TypeOf(into)}]
	if ok {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
	}
	return ok
}

// A factView is what the analysis of one package sees: its own facts and those of all that it imports.
type factView struct {
	own     *factSet
	visible func() ([]*factSet, map[*types.Package]*factSet)
}

func newFactView(own *factSet) factView {
	return factView{own, sync.OnceValues(func() ([]*factSet, map[*types.Package]*factSet) {
		sets, byPackage := []*factSet{own}, map[*types.Package]*factSet{own.pkg: own}
		for i := 0; i < len(sets); i++ {
			for _, imported := range sets[i].imports {
				if byPackage[imported.pkg] == nil {
					byPackage[imported.pkg] = imported
					sets = append(sets, imported)
				}
			}
		}
		return sets, byPackage
	})}
}

func (v factView) of(pkg *types.Package) *factSet {
	_, byPackage := v.visible()
	return byPackage[pkg]
}

// each calls yield for every visible fact of the given types.
func (v factView) each(kinds []analysis.Fact, yield func(*types.Package, types.Object, analysis.Fact)) {
	sets, _ := v.visible()
	for _, set := range sets {
		for _, key := range set.order {
			if slices.ContainsFunc(kinds, func(f analysis.Fact) bool { return reflect.TypeOf(f) == key.kind }) {
				yield(set.pkg, key.object, set.facts[key])
			}
		}
	}
}

// attach gives pass its fact functions.
func (v factView) attach(pass *analysis.Pass) {
	pass.ExportObjectFact = v.own.export
	pass.ExportPackageFact = func(fact analysis.Fact) { v.own.export(nil, fact) }
	pass.ImportObjectFact = func(object types.Object, fact analysis.Fact) bool {
		return v.of(object.Pkg()).lookUp(object, fact)
	}
	pass.ImportPackageFact = func(pkg *types.Package, fact analysis.Fact) bool { return v.of(pkg).lookUp(nil, fact) }
	pass.AllObjectFacts = func() (all []analysis.ObjectFact) {
		v.each(pass.Analyzer.FactTypes, func(_ *types.Package, object types.Object, fact analysis.Fact) {
			if object != nil {
				all = append(all, analysis.ObjectFact{Object: object, Fact: fact})
			}
		})
		return all
	}
	pass.AllPackageFacts = func() (all []analysis.PackageFact) {
		v.each(pass.Analyzer.FactTypes, func(pkg *types.Package, object types.Object, fact analysis.Fact) {
			if object == nil {
				all = append(all, analysis.PackageFact{Package: pkg, Fact: fact})
			}
		})
		return all
	}
}
