package access

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// A Content is what part of a new object starts out holding.
type Content struct {
	Variable *Path
	// Value is nil if it is another new object.
	Value *Path
	// Copied marks a struct or array that Value was copied into whole.
	Copied bool
}

// content returns what variable is known to hold, or nil.
func (r *Resolver) content(variable *Path) *Path {
	if object := variable.Object(); object.IsRoot() && r.IsFresh(object) {
		if content, ok := r.initialContent(object, variable); ok {
			return r.contentOf(variable, content)
		}
	}
	return r.linked(variable)
}

func (r *Resolver) contentOf(variable *Path, content Content) *Path {
	switch {
	case content.Value == nil:
		r.fresh[variable.Deref()] = true
		return nil
	case content.Value.Root.Kind == Const || content.Value.Root.Kind == Unknown:
		return nil // Whoever gets the object may change it.
	case content.Copied:
		return Binding{{content.Variable, content.Value}}.Apply(variable).Deref()
	}
	return content.Value
}

// initialContent returns the narrowest of the object's contents that covers variable.
func (r *Resolver) initialContent(object, variable *Path) (Content, bool) {
	stores := r.storesInto(object)
	for part := variable; part != nil; part = part.Parent {
		if content, ok := r.storedContent(part, stores); ok {
			return content, true
		}
		for _, content := range r.made[object] {
			if content.Variable == part {
				return content, true
			}
		}
	}
	return Content{}, false
}

func (r *Resolver) storedContent(part *Path, stores []*ssa.Store) (content Content, found bool) {
	for _, store := range stores {
		if r.Of(store.Addr) != part {
			continue
		}
		if found || store.Parent() != part.Root.Func {
			return Content{Variable: part, Value: r.unknown}, true
		}
		content, found = Content{part, r.Of(store.Val), IsAggregate(store.Val.Type())}, true
		if isMadeFor(store) {
			content.Value = nil // The field is then the best name that it has.
		}
	}
	return content, found
}

func (r *Resolver) storesInto(object *Path) []*ssa.Store {
	value := object.Root.Value
	if call, ok := value.(*ssa.Call); ok && call.Call.Signature().Results().Len() > 1 {
		for _, use := range *call.Referrers() {
			if extract, ok := use.(*ssa.Extract); ok && extract.Index == object.Root.Index {
				value = extract
			}
		}
	}
	fields := r.objects[value]
	if !IsAggregate(code.Deref(value.Type())) {
		return fields
	}
	return append(slices.Clip(fields), r.variables[value]...)
}

// isOverwritten reports whether read takes a field's old value, to use it after
// the field has been assigned a new one.
func (r *Resolver) isOverwritten(read *ssa.UnOp) bool {
	addr, ok := read.X.(*ssa.FieldAddr)
	if !ok {
		return false
	}
	key := assignment{code.Outermost(read.Parent()), r.FieldOf(addr.X.Type(), addr.Field), nil}
	if len(r.assignments[key]) == 0 {
		return false
	}
	overwrites := func(store *ssa.Store) bool { return r.sameExpression(store.Addr, addr) }
	if _, isNew := r.base(addr).(*ssa.Alloc); isNew {
		return slices.ContainsFunc(r.assignments[key], func(store *ssa.Store) bool { return overwrites(store) && code.Dominates(read, store) })
	}
	return slices.ContainsFunc(r.whileNeeded(read), func(instr ssa.Instruction) bool {
		store, ok := instr.(*ssa.Store)
		return ok && overwrites(store)
	})
}

// whileNeeded returns the instructions of read's block between it and its last use.
func (r *Resolver) whileNeeded(read *ssa.UnOp) []ssa.Instruction {
	block := read.Block()
	if block != r.numbered {
		r.numbered, r.numbers = block, make(map[ssa.Instruction]int, len(block.Instrs))
		for i, instr := range block.Instrs {
			r.numbers[instr] = i
		}
	}
	start := r.numbers[read] + 1
	end := start
	for _, use := range *read.Referrers() {
		if _, merges := use.(*ssa.Phi); merges || use.Block() != block {
			return block.Instrs[start:]
		}
		end = max(end, r.numbers[use])
	}
	return block.Instrs[start:end]
}

// sameExpression compares two values without resolving their paths, which may be under way.
func (s *Stores) sameExpression(a, b ssa.Value) bool {
	a, b = s.Underlying(a), s.Underlying(b)
	switch a := a.(type) {
	case *ssa.FieldAddr:
		b, ok := b.(*ssa.FieldAddr)
		return ok && a.Field == b.Field && s.sameExpression(a.X, b.X)
	case *ssa.UnOp:
		b, ok := b.(*ssa.UnOp)
		return ok && a.Op == b.Op && s.sameExpression(a.X, b.X)
	}
	return a == b
}

// Contents lists what a new object is given, for the summary of its constructor.
func (r *Resolver) Contents(object *Path) []Content {
	var contents []Content
	seen := map[*Path]bool{}
	add := func(variable *Path) {
		if content, ok := r.initialContent(object, variable); ok && !seen[variable] {
			seen[variable] = true
			contents = append(contents, content)
		}
	}
	for _, store := range r.storesInto(object) {
		add(r.Of(store.Addr))
	}
	for _, content := range r.made[object] {
		add(content.Variable)
	}
	return contents
}

// IsFresh reports whether p lies in memory that its root's instruction allocates.
func (r *Resolver) IsFresh(p *Path) bool {
	for p.Step.Kind == Select || p.Step.Kind == Elem || p.Step.Kind == Entries {
		p = p.Parent
	}
	if p.IsRoot() {
		switch p.Root.Value.(type) {
		case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
			return true
		}
	}
	return r.fresh[p]
}

// CopiedFrom returns the existing struct that the new object p belongs to is a
// copy of, or nil.
func (r *Resolver) CopiedFrom(p *Path) *Path {
	object := p.Object()
	if !object.IsRoot() || !r.IsFresh(object) {
		return nil
	}
	content, ok := r.initialContent(object, p)
	if !ok || !content.Copied || content.Value == nil || content.Value.Root.Kind == Const || r.IsFresh(content.Value) {
		return nil
	}
	if content.Value.IsRoot() && content.Value.Root.Kind != Param && content.Value.Root.Kind != Global {
		return nil // A call's result may well be new.
	}
	return content.Value
}

// Reassigns reports whether fn, or a function literal in it, assigns to a
// variable that p is reached through. p may then name two things in turn.
func (r *Resolver) Reassigns(fn *ssa.Function, p *Path) bool {
	for ; p.Parent != nil; p = p.Parent {
		if p.Step.Kind != Deref {
			continue
		}
		if slices.ContainsFunc(r.Assignments(fn, p.Variable()), func(store *ssa.Store) bool { return r.Of(store.Addr) == p.Variable() }) {
			return true
		}
	}
	return false
}

// isMadeFor reports whether the stored value is a container made for that store alone.
func isMadeFor(store *ssa.Store) bool {
	switch made := store.Val.(type) {
	case *ssa.MakeMap, *ssa.MakeChan, *ssa.MakeSlice:
		return len(*made.Referrers()) == 1 && made.(ssa.Instruction).Block() == store.Block()
	}
	return false
}

// Assignments returns the stores in fn, and in its literals, to that variable or to that field of any object.
func (r *Resolver) Assignments(fn *ssa.Function, variable *Path) []*ssa.Store {
	key := assignment{code.Outermost(fn), variable.Step.Field, nil}
	if variable.IsRoot() {
		key.variable = variable.Root.Value
	}
	if fn == key.within {
		return r.assignments[key]
	}
	return slices.DeleteFunc(slices.Clone(r.assignments[key]), func(store *ssa.Store) bool { return !encloses(fn, store.Parent()) })
}
