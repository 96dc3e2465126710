package term

import (
	"cmp"
	"slices"
)

// maxAlternatives bounds a Choice.
const maxAlternatives = 8

// Join concatenates strings.
func Join(parts ...*Term) *Term {
	var flat []*Term
	for _, part := range parts {
		if part.Kind == Concat {
			flat = append(flat, part.Args...)
		} else {
			flat = append(flat, part)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	var merged []*Term
	for _, part := range flat {
		if part.Kind == Number {
			part = String(part.String())
		}
		switch last := len(merged) - 1; {
		case part.IsZero():
		case last >= 0 && part.Kind == Text && merged[last].Kind == Text:
			merged[last] = &Term{Kind: Text, Name: merged[last].Name + part.Name, Assignable: merged[last].Assignable || part.Assignable}
		default:
			merged = append(merged, part)
		}
	}
	switch len(merged) {
	case 0:
		return String("")
	case 1:
		return merged[0]
	}
	return node(Term{Kind: Concat, Args: merged})
}

// Elements stands for the elements of list inside another list.
func Elements(list *Term) *Term { return node(Term{Kind: Spread, Args: []*Term{list}}) }

// ListOf returns a slice. Spreading a choice of lists gives a choice of lists.
func ListOf(elements ...*Term) *Term {
	var flat []*Term
	for i, element := range elements {
		if element.Kind != Spread {
			flat = append(flat, element)
			continue
		}
		switch inner := element.Args[0]; inner.Kind {
		case Nil:
		case List:
			flat = append(flat, inner.Args...)
		case Choice:
			return inner.each(func(alt *Term) *Term {
				return ListOf(slices.Concat(flat, []*Term{Elements(alt)}, elements[i+1:])...)
			})
		default:
			flat = append(flat, element)
		}
	}
	return node(Term{Kind: List, Args: flat})
}

// OneOf returns a value that is any of the alternatives.
func OneOf(alternatives ...*Term) *Term {
	var distinct []*Term
	for _, group := range alternatives {
		for _, alt := range group.Alternatives() {
			if !slices.ContainsFunc(distinct, func(seen *Term) bool { return Same(seen, alt) }) {
				distinct = append(distinct, alt)
			}
		}
	}
	switch {
	case len(distinct) == 1:
		return distinct[0]
	case len(distinct) == 0 || len(distinct) > maxAlternatives:
		return Unknown()
	}
	return node(Term{Kind: Choice, Args: distinct})
}

func (t *Term) each(change func(*Term) *Term) *Term {
	var changed []*Term
	for _, alt := range t.Alternatives() {
		changed = append(changed, change(alt))
	}
	return OneOf(changed...)
}

// Times multiplies t by a constant.
func Times(t *Term, factor float64) *Term {
	if n, ok := t.AsNumber(); ok {
		return Num(n * factor)
	}
	switch t.Kind {
	case Choice:
		return t.each(func(alt *Term) *Term { return Times(alt, factor) })
	case Scaled:
		t, factor = t.Args[0], t.Number*factor
	default:
	}
	return node(Term{Kind: Scaled, Number: factor, Args: []*Term{t}})
}

// Struct returns the struct with the Name and Label of identity, and the known fields.
func Struct(identity *Term, fields map[string]*Term) *Term {
	var members []*Term
	for name, value := range fields {
		members = append(members, &Term{Kind: Member, Name: name, Args: []*Term{value}, Nested: 1 + value.Nested})
	}
	// The smallest fields are kept, so that one large field does not cost the rest.
	slices.SortFunc(members, func(a, b *Term) int { return cmp.Or(a.Nested-b.Nested, cmp.Compare(a.Name, b.Name)) })
	size := 0
	for i, member := range members {
		if size += 1 + member.Nested; size > maxSize/2 {
			members = members[:i]
			break
		}
	}
	return node(Term{Kind: Record, Name: identity.Name, Label: identity.Label, At: identity.At, Args: members})
}

// Select returns a field of base. field gives its Name, Label and Duration;
// stored is what its package is known to put there, or nil.
func Select(base *Term, field Term, stored *Term) *Term {
	switch base.Kind {
	case Nil:
		return base
	case Record:
		for _, member := range base.Args {
			if member.Name == field.Label {
				return member.Args[0]
			}
		}
		base = &Term{Name: base.Name, Label: base.Label, At: base.At}
	default:
	}
	field.Kind, field.Args = Field, []*Term{base}
	if stored != nil && stored.Nested < maxSize/4 {
		field.Args = append(field.Args, stored)
	}
	return node(field)
}

// Substitute replaces the parameters of the function fn by a call's arguments.
// Whatever else fn computes is attributed to the instruction at, unless it is 0.
func (t *Term) Substitute(fn string, argument func(int) *Term, at int) *Term {
	if t == nil {
		return nil
	}
	return t.rewrite(at, func(part *Term) *Term {
		if part.Kind == Param && part.Name == fn {
			return argument(int(part.Number))
		}
		return nil
	})
}

// Replace returns t with the parts replaced for which replacement is not nil.
func (t *Term) Replace(replacement func(*Term) *Term) *Term { return t.rewrite(0, replacement) }

func (t *Term) rewrite(at int, replacement func(*Term) *Term) *Term {
	if replaced := replacement(t); replaced != nil {
		return replaced
	}
	if len(t.Args) == 0 && t.Kind != Opaque && t.Kind != Call && t.Kind != Record {
		return t
	}
	changed := *t
	changed.At, changed.Args = cmp.Or(at, t.At), slices.Clone(t.Args)
	for i, arg := range t.Args {
		if t.Kind != Field || i == 0 {
			changed.Args[i] = arg.rewrite(at, replacement)
		}
	}
	return rebuild(changed)
}

// Resolve replaces each field by what is stored in it, where that is known.
func (t *Term) Resolve() *Term {
	if len(t.Args) == 0 || t.Kind == Record {
		return t
	}
	changed := *t
	changed.Args = make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		changed.Args[i] = arg.Resolve()
	}
	resolved := rebuild(changed)
	if resolved.Kind != Field {
		if t.Kind == Field {
			return resolved.Resolve() // a member of a record, which is resolved only on demand
		}
		return resolved
	}
	if len(resolved.Args) > 1 {
		return resolved.Args[1]
	}
	return resolved
}

// rebuild simplifies t after a change to its Args.
func rebuild(t Term) *Term {
	switch t.Kind {
	case Concat:
		return Join(t.Args...)
	case List:
		return ListOf(t.Args...)
	case Choice:
		return OneOf(t.Args...)
	case Scaled:
		return Times(t.Args[0], t.Number)
	case Call:
		return Apply(t)
	case Field:
		if len(t.Args) > 1 {
			return Select(t.Args[0], t, t.Args[1])
		}
		return Select(t.Args[0], t, nil)
	default:
		return node(t)
	}
}

// Portable returns t without its ties to this package's instructions.
func (t *Term) Portable() *Term {
	if t == nil {
		return nil
	}
	portable := *t
	portable.At, portable.Args = 0, make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		portable.Args[i] = arg.Portable()
	}
	return &portable
}
