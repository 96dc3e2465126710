package guards

import (
	"cmp"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/callers"
	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/effects"
)

var (
	guardedBy  = regexp.MustCompile(`(?i)(?:guarded|protected)\s+by\s+(?:the\s+)?(?:\w+\.)*(\w+)`)
	guardsList = regexp.MustCompile(`(?i)\b(?:guards|protects)\s+(\w+(?:(?:,\s+(?:and\s+)?|\s+and\s+)\w+)*)`)
	// qualified matches a comment that goes on to say for whom or when it holds.
	qualified = regexp.MustCompile(`(?i)(?:(?:guarded|protected)\s+by|guards|protects)[^.;\n]*\s(?:for|during|when|while|except|unless)\s`)
)

// readComment reads "guarded by mu" on a variable, and "guards a and b" on a mutex.
func (x *Index) readComment(owner, name, comment string) {
	if qualified.MatchString(comment) {
		return
	}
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
	x.readDeclarations()
	return x.declared[declaration{access.ShortName(datum.OwnerType()), variableName(datum), variableName(mutex)}]
}

// isOfSerialType reports whether the comment on the type that has datum forbids using it concurrently.
func (x *Index) isOfSerialType(datum *access.Path) bool {
	x.readDeclarations()
	return x.serial[access.ShortName(datum.OwnerType())]
}

func (x *Index) readDeclarations() {
	if x.declared != nil {
		return
	}
	x.declared, x.serial = map[declaration]bool{}, map[string]bool{}
	for _, file := range x.Source.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok {
				x.readComments(decl)
			}
		}
	}
}

// A declaration is a comment's word that mutex guards datum. Globals have no owner.
type declaration struct{ owner, datum, mutex string }

func variableName(path *access.Path) string {
	if field := path.Mutex().Step.Field; field != nil {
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
			x.serial[spec.Name.Name] = serialisedDoc.MatchString(cmp.Or(spec.Doc, decl.Doc).Text())
			if structure, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					note(spec.Name.Name, field.Names, field.Doc, field.Comment)
				}
			}
		}
	}
}

var (
	lockedName = regexp.MustCompile(`(?i)(no(ne?)?_?lock|withlock|withoutlock|unsafe|locked|lockfree|fortest)`)
	lockedDoc  = regexp.MustCompile(`(?i)\b(lock(ed|s)?|mutex|mu|held|hold(s|ing)?|(thread|goroutine|concurrency)[- ]safe|concurrent(ly)?|rac[ey]|(only|least)\s+once|safely|not\s+safe|until|after|before|must\s+(not\s+)?be\s+called|for\s+(unit\s+)?test(s|ing)?|start-?up|initiali[sz]ation)\b`)
)

// expectsLock reports whether an exported function leaves locking to its
// callers, is knowingly unsafe or is only for tests, by its name or its comment.
func expectsLock(f *effects.Func, guard *access.Path) bool {
	return token.IsExported(f.Body.Name()) && (lockedName.MatchString(f.Body.Name()) || lockedDoc.MatchString(callers.Doc(f))) && !f.Unlocks(guard)
}

var serialisedDoc = regexp.MustCompile(`(?i)externally\s+(synchroni|seriali)[sz]ed|(synchroni|seriali)[sz]ed\s+externally|must\s+(\w+\s+){0,2}synchroni[sz]e|\b(not?|never)\s+(\w+\s+){0,3}(concurren[ct]|(thread|goroutine)[- ]safe)|(single|sole|only\s+one)[- ](\S+\s+){0,2}(writer|producer|goroutine)`)

// isSerialised reports whether the comment on f forbids calling it concurrently.
func isSerialised(f *effects.Func) bool { return serialisedDoc.MatchString(callers.Doc(f)) }

// isKnowinglyRacy reports whether f is hidden from the race detector.
func isKnowinglyRacy(f *effects.Func) bool {
	decl, ok := code.Outermost(f.Body).Syntax().(*ast.FuncDecl)
	return ok && decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(c *ast.Comment) bool { return strings.TrimSpace(c.Text) == "//go:norace" })
}

var acknowledgement = regexp.MustCompile(`(?i)\b(no\s+need|not\s+need|needn't|safe|without\s+(\w+\s+){0,2}(lock|mutex)|no\s+lock|not\s+locked|benign|rac(y|es?\b))`)

// isAcknowledged reports whether the comment just above instr says that it goes without the lock on purpose.
func (x *Index) isAcknowledged(instr ssa.Instruction) bool {
	file := x.Source.File(instr.Pos())
	line := x.Source.Fset.Position(instr.Pos()).Line
	return file != nil && slices.ContainsFunc(file.Comments, func(comment *ast.CommentGroup) bool {
		last := x.Source.Fset.Position(comment.End()).Line
		inBody := comment.Pos() > code.Outermost(instr.Parent()).Pos()
		return inBody && last == line-1 && acknowledgement.MatchString(comment.Text())
	})
}
