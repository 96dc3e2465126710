package scope

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
)

// texts are the contents of source files.
type texts [][]byte

func (t texts) mention(words ...string) bool {
	return slices.ContainsFunc(t, func(src []byte) bool {
		return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(src, []byte(word)) })
	})
}

func (t texts) size() (n int) {
	for _, src := range t {
		n += len(src)
	}
	return n
}

// gates returns the exported functions of sources that pass a lock on to their
// caller, given the known ones, and whether sources use any known gate at all.
// It matches by name, which errs towards analysing a package.
func gates(sources texts, known []string) (exported []string, used bool) {
	selectors := make([]string, len(known))
	isGate := map[string]bool{}
	for i, name := range known {
		selectors[i], isGate[name] = "."+name, true
	}
	if !sources.mention(selectors...) {
		return nil, false
	}
	funcs := declaredFuncs(sources)
	own := map[string]bool{}
	for grew := true; grew; {
		grew = false
		for _, fn := range funcs {
			count := fn.countOf(isGate)
			used = used || count > 0
			// Two gates are a lock and its unlock, unless a function value carries the lock further.
			if !own[fn.name] && (count == 1 || count > 1 && fn.higherOrder) {
				own[fn.name], isGate[fn.name], grew = true, true, true
			}
		}
	}
	maps.DeleteFunc(own, func(name string, _ bool) bool { return !token.IsExported(name) })
	return slices.Sorted(maps.Keys(own)), used
}

// A function is a declaration, reduced to the names that it calls or selects.
type function struct {
	name        string
	higherOrder bool // it takes or returns a function
	uses        map[string]bool
}

func (fn function) countOf(names map[string]bool) (n int) {
	for name := range fn.uses {
		if names[name] {
			n++
		}
	}
	return n
}

func declaredFuncs(sources texts) (funcs []function) {
	for _, src := range sources {
		// The type checker reports syntax errors; whatever did parse is enough here.
		file, _ := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				funcs = append(funcs, reduce(decl))
			}
		}
	}
	return funcs
}

func reduce(decl *ast.FuncDecl) function {
	fn := function{name: decl.Name.Name, uses: map[string]bool{}}
	for node := range ast.Preorder(decl) {
		switch node := node.(type) {
		case *ast.FuncType:
			fn.higherOrder = fn.higherOrder || node != decl.Type && node.End() <= decl.Type.End()
		case *ast.SelectorExpr:
			fn.uses[node.Sel.Name] = true
		case *ast.CallExpr:
			if callee, ok := node.Fun.(*ast.Ident); ok {
				fn.uses[callee.Name] = true
			}
		}
	}
	return fn
}
