package symbolic

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// A storeIndex lists the package's assignments to fields and variables.
type storeIndex struct {
	toField  map[*types.Var][]*ssa.Store
	toGlobal map[*ssa.Global][]*ssa.Store
	// changed fields are assigned after their struct is made.
	changed map[*types.Var]bool
	// lent fields and variables have their address taken, so anything may assign them.
	lent        map[*types.Var]bool
	lentGlobals map[*ssa.Global]bool
}

func indexStores(funcs []*ssa.Function) *storeIndex {
	index := &storeIndex{
		toField:     map[*types.Var][]*ssa.Store{},
		toGlobal:    map[*ssa.Global][]*ssa.Store{},
		changed:     map[*types.Var]bool{},
		lent:        map[*types.Var]bool{},
		lentGlobals: map[*ssa.Global]bool{},
	}
	var operands []*ssa.Value
	for _, fn := range funcs {
		for instr := range code.Instructions(fn) {
			if addr, ok := instr.(*ssa.FieldAddr); ok {
				index.addField(addr)
			}
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if global, ok := (*operand).(*ssa.Global); ok {
					index.addGlobal(global, instr)
				}
			}
		}
	}
	return index
}

func (index *storeIndex) addField(addr *ssa.FieldAddr) {
	fields := structOf(addr.X.Type())
	if fields == nil {
		return
	}
	field := fields.Field(addr.Field).Origin()
	if escapes(addr) {
		index.lent[field], index.changed[field] = true, true
	}
	for _, user := range code.Users(addr) {
		if store, ok := user.(*ssa.Store); ok && store.Addr == addr {
			index.toField[field] = append(index.toField[field], store)
			index.changed[field] = index.changed[field] || code.Variable(addr.X) == nil
		}
	}
}

func (index *storeIndex) addGlobal(global *ssa.Global, user ssa.Instruction) {
	if store, ok := user.(*ssa.Store); ok && store.Addr == global {
		index.toGlobal[global] = append(index.toGlobal[global], store)
	} else if _, isLoad := user.(*ssa.UnOp); !isLoad {
		index.lentGlobals[global] = true
	}
}

// fills reports whether the package assigns any field of a struct. If not, it
// is made elsewhere, if only in tests, and nothing follows for its fields.
func (index *storeIndex) fills(of *types.Struct) bool {
	for field := range of.Fields() {
		if len(index.toField[field.Origin()]) > 0 {
			return true
		}
	}
	return false
}

// changes reports whether the package assigns any field of a struct after it is made.
func (index *storeIndex) changes(of *types.Struct) bool {
	return slices.ContainsFunc(slices.Collect(of.Fields()), func(field *types.Var) bool { return index.changed[field.Origin()] })
}
