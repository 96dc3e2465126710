// Package evidence puts what the engine found into the words of the source.
package evidence

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
	"github.com/locklint/locklint/analyzers/internal/effects"
	"github.com/locklint/locklint/analyzers/internal/held"
)

// A Writer names the things and places of one package.
type Writer struct{ graph *effects.Graph }

// NewWriter returns the Writer for the package of graph.
func NewWriter(graph *effects.Graph) Writer { return Writer{graph} }

// Name spells path as the source would.
func (w Writer) Name(path *access.Path) string {
	for path.Step.Kind != 0 && (path.Step.Kind != access.Select || isEmbeddedMutex(path) || isInsideWrapper(path)) {
		path = path.Parent
	}
	return w.spell(path)
}

func isEmbeddedMutex(path *access.Path) bool {
	isClass := path.Parent.IsRoot() && path.Root.Kind == access.Unknown
	return !isClass && path.Step.Field.Embedded && strings.HasSuffix(path.Step.Field.Name, "Mutex")
}

// isInsideWrapper reports whether path is the field of a mutex type that has the real mutex.
func isInsideWrapper(path *access.Path) bool {
	return path.Mutex() != path && (path.Parent.Variable().Step.Kind == access.Select || path.Root.Kind == access.Global)
}

func (w Writer) spell(path *access.Path) string {
	switch path.Step.Kind {
	case 0:
		return w.root(path)
	case access.Select:
		if path.Parent.IsRoot() && path.Root.Kind == access.Unknown {
			return access.ShortName(path.Step.Field.Owner) + "." + path.Step.Field.Name
		}
		if strings.Contains(path.Step.Field.Name, "@") {
			return w.spell(path.Parent)
		}
		return w.spell(path.Parent) + "." + path.Step.Field.Name
	case access.Elem:
		if index := path.Step.Index; index != nil && index.IsRoot() && index.Root.Name != "" {
			return w.spell(path.Parent) + "[" + index.Root.Name + "]"
		}
		return w.spell(path.Parent) + "[…]"
	default:
		return w.spell(path.Parent)
	}
}

func (w Writer) root(path *access.Path) string {
	root := path.Root
	switch root.Kind {
	case access.Global:
		if name, own := strings.CutPrefix(root.Name, w.graph.Source.Types.Path()+"."); own {
			return name
		}
		return root.Name[strings.LastIndex(root.Name, "/")+1:]
	case access.Param, access.Const:
		return root.Name
	case access.Local:
		if name := w.variable(root); name != "" {
			return name
		}
	case access.Unknown:
	}
	if name := access.TypeName(path.Type()); name != "" {
		return access.ShortName(name)
	}
	return "the value"
}

// variable returns the name that the source gives to a local root, or "".
func (w Writer) variable(root *access.Root) string {
	switch value := root.Value.(type) {
	case *ssa.Phi:
		if token.IsIdentifier(value.Comment) {
			return value.Comment
		}
	case *ssa.Alloc:
		if token.IsIdentifier(value.Comment) && !slices.Contains([]string{"new", "complit", "slicelit", "makeslice"}, value.Comment) {
			return value.Comment
		}
	}
	var inner ast.Node
	for _, node := range w.graph.Source.Enclosing(root.Value.Pos()) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			return nameFor(node.Lhs, node.Rhs, inner, root.Index)
		case *ast.ValueSpec:
			names := make([]ast.Expr, len(node.Names))
			for i, name := range node.Names {
				names[i] = name
			}
			return nameFor(names, node.Values, inner, root.Index)
		case *ast.UnaryExpr, *ast.TypeAssertExpr:
		default:
			if inner != nil {
				return ""
			}
		}
		inner = node
	}
	return ""
}

func nameFor(names, values []ast.Expr, value ast.Node, index int) string {
	if i := slices.IndexFunc(values, func(e ast.Expr) bool { return e == value }); i >= 0 && i+index < len(names) {
		return types.ExprString(names[i+index])
	}
	return ""
}

// HoldName spells a held lock, in the very words of its Lock call where there is one.
func (w Writer) HoldName(hold held.Hold) string {
	if selector := w.LockCall(hold.At); selector != nil {
		return types.ExprString(selector.X)
	}
	return w.Name(hold.Path)
}

// LockCall returns mu.Lock, mu.RUnlock or the like if instr calls that directly.
func (w Writer) LockCall(instr ssa.Instruction) *ast.SelectorExpr {
	if call := w.graph.Source.CallAt(instr.Pos()); call != nil && len(call.Args) == 0 {
		selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
		if ok && access.IsLockMethod(selector.Sel.Name) {
			return selector
		}
	}
	return nil
}

// FuncName names the function that instr is in.
func (w Writer) FuncName(instr ssa.Instruction) string {
	fn, prefix := instr.Parent(), ""
	for ; fn.Parent() != nil; fn = fn.Parent() {
		if fn.Synthetic == "" {
			prefix = "a func in "
		}
	}
	return prefix + fn.Name()
}

// Callee names what instr calls, as the source does.
func (w Writer) Callee(instr ssa.Instruction) string {
	call := w.graph.Source.CallAt(instr.Pos())
	if call == nil {
		return "this statement"
	}
	if _, literal := ast.Unparen(call.Fun).(*ast.FuncLit); literal {
		return "the func literal"
	}
	return types.ExprString(call.Fun)
}
