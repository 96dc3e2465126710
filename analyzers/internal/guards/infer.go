package guards

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A Guard is the mutex that a datum's uses hold.
type Guard struct {
	Class *access.Path
	// Declared is set if a comment says so.
	Declared bool
	// Locked are the uses that hold it, and Others the rest.
	Locked, Others []Use
}

// Guard returns the sibling mutex that most of datum's uses hold, if a write is among them.
func (x *Index) Guard(datum *Datum) (best Guard, ok bool) {
	var candidates []*access.Path
	for _, use := range datum.Uses {
		if !use.Write || use.Foreign {
			continue
		}
		for _, lock := range x.Held(use.Func, use.States) {
			if lock.Mode == summary.Exclusive && areSiblings(lock.Path, datum.Class) && !slices.Contains(candidates, lock.Path) {
				candidates = append(candidates, lock.Path)
			}
		}
	}
	for _, class := range candidates {
		guard := Guard{Class: class, Declared: x.isDeclared(datum.Class, class)}
		for _, use := range datum.Uses {
			if callers.HasClass(x.Held(use.Func, use.States), class) {
				guard.Locked = append(guard.Locked, use)
			} else {
				guard.Others = append(guard.Others, use)
			}
		}
		if guard.Declared && !best.Declared || guard.Declared == best.Declared && len(guard.Locked) > len(best.Locked) {
			best, ok = guard, true
		}
	}
	return best, ok
}

func areSiblings(mutex, datum *access.Path) bool {
	if kind := mutex.Root.Kind; kind == access.Global || kind == access.Local {
		return datum.Root.Kind == kind
	}
	return mutex.OwnerType() != "" && mutex.OwnerType() == datum.OwnerType()
}

// Functions counts the different functions that uses are in.
func Functions(uses []Use) int {
	distinct := map[*effects.Func]bool{}
	for _, use := range uses {
		distinct[use.Func] = true
	}
	return len(distinct)
}

var (
	guardedBy  = regexp.MustCompile(`(?i)(?:guarded|protected)\s+by\s+(?:the\s+)?(?:\w+\.)*(\w+)`)
	guardsList = regexp.MustCompile(`(?i)\b(?:guards|protects)\s+(\w+(?:(?:,\s+(?:and\s+)?|\s+and\s+)\w+)*)`)
)

// readComment reads "guarded by mu" on a variable, and "guards a and b" on a mutex.
func (x *Index) readComment(owner, name, comment string) {
	if match := guardedBy.FindStringSubmatch(comment); match != nil {
		x.declared[declaration{owner, name, match[1]}] = true
	}
	if match := guardsList.FindStringSubmatch(comment); match != nil {
		for datum := range strings.FieldsSeq(strings.ReplaceAll(match[1], ",", " ")) {
			x.declared[declaration{owner, datum, name}] = true
		}
	}
}

// isDeclared reports whether the comment on a field or global names mutex as its guard.
func (x *Index) isDeclared(datum, mutex *access.Path) bool {
	if x.declared == nil {
		x.declared = map[declaration]bool{}
		for _, file := range x.Source.Files {
			for _, decl := range file.Decls {
				if decl, ok := decl.(*ast.GenDecl); ok {
					x.readComments(decl)
				}
			}
		}
	}
	return x.declared[declaration{access.ShortName(datum.OwnerType()), variableName(datum), variableName(mutex)}]
}

// A declaration is a comment's word that mutex guards datum. Globals have no owner.
type declaration struct{ owner, datum, mutex string }

func variableName(path *access.Path) string {
	if field := path.Variable().Step.Field; field != nil {
		return field.Name
	}
	return access.ShortName(path.Root.Name)
}

func (x *Index) readComments(decl *ast.GenDecl) {
	note := func(owner string, names []*ast.Ident, comments ...*ast.CommentGroup) {
		for _, comment := range comments {
			for _, name := range names {
				x.readComment(owner, name.Name, comment.Text())
			}
		}
	}
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			note("", spec.Names, decl.Doc, spec.Doc, spec.Comment)
		case *ast.TypeSpec:
			if structure, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					note(spec.Name.Name, field.Names, field.Doc, field.Comment)
				}
			}
		}
	}
}
