package access

import (
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// A Table interns the paths of one package.
type Table struct {
	unknown, null, truth *Path

	named  map[namedRoot]*Path
	fields map[Field]*Field
	vars   map[*types.Var]*Field

	// content gives what a variable is known to hold, or nil.
	content func(variable *Path) *Path
}

// children are the paths one step beyond a path. Kept with it, they are found
// without the cache misses of one table for the whole package.
type children struct {
	deref *Path
	few   []*Path
	many  map[Step]*Path
}

func (c *children) find(step Step) *Path {
	if step.Kind == Deref {
		return c.deref
	}
	for _, path := range c.few {
		if path.Step == step {
			return path
		}
	}
	return c.many[step]
}

func (c *children) set(step Step, path *Path) {
	const maxFew = 4
	switch {
	case step.Kind == Deref:
		c.deref = path
	case len(c.few) < maxFew:
		c.few = append(c.few, path)
	case c.many == nil:
		c.many = map[Step]*Path{step: path}
	default:
		c.many[step] = path
	}
}

type namedRoot struct {
	kind RootKind
	name string
}

func newTable(content func(*Path) *Path) *Table {
	t := &Table{
		named:   map[namedRoot]*Path{},
		fields:  map[Field]*Field{},
		vars:    map[*types.Var]*Field{},
		content: content,
	}
	t.unknown = t.root(Root{Kind: Unknown}, nil)
	t.null, t.truth = t.Named(Const, "nil"), t.Named(Const, "true")
	return t
}

func (t *Table) root(root Root, typ types.Type) *Path {
	root.table = t
	root.Path = &Path{Root: &root, typ: typ}
	return root.Path
}

// Unknown returns the root of which nothing is known.
func (t *Table) Unknown() *Path { return t.unknown }

// Placeholder returns a new Param root that stands for no SSA value.
func (t *Table) Placeholder() *Path { return t.root(Root{Kind: Param}, nil) }

// Named returns the Global or Const root with that name.
func (t *Table) Named(kind RootKind, name string) *Path {
	key := namedRoot{kind, name}
	path := t.named[key]
	if path == nil {
		path = t.root(Root{Kind: kind, Name: name}, nil)
		literal := token.INT
		if strings.HasPrefix(name, `"`) {
			literal = token.STRING
		}
		if value := constant.MakeFromLiteral(name, literal, 0); kind == Const && value.Kind() != constant.Unknown {
			path.Root.Constant = value
		}
		t.named[key] = path
	}
	return path
}

// Nil returns the constant nil.
func (t *Table) Nil() *Path { return t.null }

// True returns the constant true.
func (t *Table) True() *Path { return t.truth }

// Intern returns the one *Field equal to f.
func (t *Table) Intern(f Field) *Field {
	if t.fields[f] == nil {
		t.fields[f] = &f
	}
	return t.fields[f]
}

func (t *Table) extend(from *Path, step Step) *Path {
	if step.Field != nil && step.Field.Whole {
		return from
	}
	// A recursion on x.parts[x.current] doubles its path with each call.
	const maxIndexes = 16
	indexes := from.indexes
	if step.Index != nil && indexes+step.Index.indexes >= maxIndexes {
		step.Index = nil
	} else if step.Index != nil {
		indexes += step.Index.indexes + 1
	}
	if path := from.children.find(step); path != nil {
		return path
	}
	path := &Path{
		Root: from.Root, Parent: from, Step: step,
		Derefs:  from.Derefs,
		indexes: indexes,
		indexed: from.indexed || step.Kind == Elem || step.Kind == Remainder,
		typ:     stepType(from.typ, step),
	}
	from.children.set(step, path)
	if step.Kind == Deref {
		path.Derefs = min(from.Derefs, 254) + 1
		if known := t.content(from); known != nil {
			from.children.set(step, known)
			return known
		}
	}
	return path
}

// FieldOf returns the Field for the i'th field of owner, which is a struct or
// a pointer to one.
func (t *Table) FieldOf(owner types.Type, i int) *Field {
	owner = code.Deref(owner)
	structure, ok := owner.Underlying().(*types.Struct)
	if !ok { // a type parameter
		return t.Intern(Field{Name: "?", Inner: true})
	}
	v := structure.Field(i)
	if t.vars[v] == nil {
		field := Field{Name: v.Name(), Embedded: v.Embedded(), Inner: true}
		if named, ok := types.Unalias(owner).(*types.Named); ok {
			field.Owner = QualifiedName(named.Obj())
			field.Inner = IsMutex(v.Type()) && wrapsMutex(named, structure)
			field.Whole = field.Inner && structure.NumFields() == 1 && IsAggregate(v.Type()) && isOnlyALock(named)
		}
		t.vars[v] = t.Intern(field)
	}
	return t.vars[v]
}
