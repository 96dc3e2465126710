package access

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// Stores indexes the assignments and static calls of a package. What tests do to the
// code under test is left out, so that it is understood alike with and without them.
type Stores struct {
	variables   map[ssa.Value][]*ssa.Store // to a whole local or global variable
	objects     map[ssa.Value][]*ssa.Store // to a field of an allocation or call result
	fields      map[*Field][]*ssa.Store
	assignments map[assignment][]*ssa.Store
	literals    map[*ssa.Function]*ssa.MakeClosure
	calls       map[*ssa.Function][]ssa.CallInstruction
	settled     map[*ssa.Alloc]ssa.Value
}

// An assignment is a field or a variable, within one declared function.
type assignment struct {
	within   *ssa.Function
	field    *Field
	variable ssa.Value
}

func indexStores(funcs []*ssa.Function, table *Table, inTest func(token.Pos) bool) *Stores {
	s := &Stores{
		variables:   map[ssa.Value][]*ssa.Store{},
		objects:     map[ssa.Value][]*ssa.Store{},
		fields:      map[*Field][]*ssa.Store{},
		assignments: map[assignment][]*ssa.Store{},
		literals:    map[*ssa.Function]*ssa.MakeClosure{},
		calls:       map[*ssa.Function][]ssa.CallInstruction{},
		settled:     map[*ssa.Alloc]ssa.Value{},
	}
	counts := func(use ssa.Instruction, declared token.Pos) bool { return !inTest(use.Pos()) || inTest(declared) }
	var toFields []*ssa.Store
	for _, fn := range funcs {
		for instr := range code.Instructions(fn) {
			switch instr := instr.(type) {
			case *ssa.MakeClosure:
				s.literals[instr.Fn.(*ssa.Function)] = instr
			case ssa.CallInstruction:
				if callee := instr.Common().StaticCallee(); callee != nil && counts(instr, callee.Pos()) {
					s.calls[code.Generic(callee)] = append(s.calls[code.Generic(callee)], instr)
				}
			case *ssa.Store:
				key := assignment{within: code.Outermost(fn)}
				switch addr := s.captured(instr.Addr).(type) {
				case *ssa.Alloc, *ssa.Global:
					key.variable = addr
					if _, local := addr.(*ssa.Alloc); local || counts(instr, addr.Pos()) {
						s.variables[addr] = append(s.variables[addr], instr)
					}
				case *ssa.FieldAddr:
					key.field = table.FieldOf(addr.X.Type(), addr.Field)
					if counts(instr, declaredAt(addr)) {
						s.fields[key.field] = append(s.fields[key.field], instr)
					}
					toFields = append(toFields, instr)
				default:
					continue
				}
				s.assignments[key] = append(s.assignments[key], instr)
			}
		}
	}
	for _, store := range toFields {
		object := s.base(store.Addr)
		s.objects[object] = append(s.objects[object], store)
	}
	return s
}

func declaredAt(field *ssa.FieldAddr) token.Pos {
	if structure, ok := code.Deref(field.X.Type()).Underlying().(*types.Struct); ok {
		return structure.Field(field.Field).Pos()
	}
	return token.NoPos // A field of a type parameter.
}

// StaticCalls returns the calls that name fn.
func (s *Stores) StaticCalls(fn *ssa.Function) []ssa.CallInstruction { return s.calls[fn] }

// ToVariable returns the assignments to a whole local or global variable.
func (s *Stores) ToVariable(variable ssa.Value) []*ssa.Store { return s.variables[variable] }

// ToField returns the assignments to field, in any instance.
func (s *Stores) ToField(field *Field) []*ssa.Store { return s.fields[field] }

// Underlying looks through captures, variables assigned once and changes of type.
func (s *Stores) Underlying(v ssa.Value) ssa.Value {
	for {
		v = s.captured(v)
		switch instr := v.(type) {
		case *ssa.ChangeType:
			v = instr.X
			continue
		case *ssa.UnOp:
			if cell, ok := s.captured(instr.X).(*ssa.Alloc); ok && instr.Op == token.MUL && s.OnlyValue(cell) != nil {
				v = s.OnlyValue(cell)
				continue
			}
		}
		return v
	}
}

// Unboxed is Underlying that also looks inside an interface value.
func (s *Stores) Unboxed(v ssa.Value) ssa.Value {
	v = s.Underlying(v)
	switch box := v.(type) {
	case *ssa.MakeInterface:
		return s.Underlying(box.X)
	case *ssa.ChangeInterface:
		return s.Unboxed(box.X)
	}
	return v
}

func (s *Stores) captured(v ssa.Value) ssa.Value {
	for {
		free, ok := v.(*ssa.FreeVar)
		if !ok || s.literals[free.Parent()] == nil {
			return v
		}
		v = s.literals[free.Parent()].Bindings[slices.Index(free.Parent().FreeVars, free)]
	}
}

// base returns the value that addr is a field of, at any depth.
func (s *Stores) base(addr ssa.Value) ssa.Value {
	for {
		addr = s.Underlying(addr)
		field, ok := addr.(*ssa.FieldAddr)
		if !ok {
			return addr
		}
		addr = field.X
	}
}

// OnlyValue returns the value of a variable that never changes once declared, or nil.
func (s *Stores) OnlyValue(cell *ssa.Alloc) ssa.Value {
	value, known := s.settled[cell]
	if !known {
		stores := s.variables[cell]
		if len(stores) == 1 && !IsAggregate(code.Deref(cell.Type())) && !addressTaken(cell) && initialises(stores[0], cell) {
			value = stores[0].Val
		}
		s.settled[cell] = value
	}
	return value
}

// initialises reports whether store comes before every other use of cell.
func initialises(store *ssa.Store, cell *ssa.Alloc) bool {
	if store.Parent() != cell.Parent() {
		return false
	}
	for _, use := range *cell.Referrers() {
		_, captures := use.(*ssa.MakeClosure)
		recursive := captures && use.Block() == store.Block()
		if use != store && !recursive && use.Block() != use.Parent().Recover && !code.Dominates(store, use) {
			return false
		}
	}
	return true
}

func addressTaken(cell *ssa.Alloc) bool {
	for _, use := range *cell.Referrers() {
		switch use := use.(type) {
		case *ssa.UnOp, *ssa.MakeClosure:
		case *ssa.Store:
			if use.Val == cell {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// IsPrivate reports whether only the function that declares cell can assign to it.
func (s *Stores) IsPrivate(cell *ssa.Alloc) bool {
	return !addressTaken(cell) && !slices.ContainsFunc(s.variables[cell], func(store *ssa.Store) bool {
		return store.Parent() != cell.Parent()
	})
}

// ReturnedValue returns a result of ret. A function that defers passes its
// results through variables, which this looks through.
func (s *Stores) ReturnedValue(ret *ssa.Return, index int) ssa.Value {
	value := ret.Results[index]
	read, ok := value.(*ssa.UnOp)
	if !ok || read.Op != token.MUL {
		return value
	}
	if cell, ok := read.X.(*ssa.Alloc); ok && s.IsPrivate(cell) {
		for _, instr := range slices.Backward(ret.Block().Instrs) {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == cell {
				return store.Val
			}
		}
	}
	return value
}
