package source

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/ssa"
)

// A Skipped function is past one of the engine's limits and was not analysed.
type Skipped struct {
	Pos          token.Pos
	Func, Reason string
}

// Skip records that fn was not analysed.
func (p *Package) Skip(fn *ssa.Function, reason string) {
	p.skipped = append(p.skipped, Skipped{fn.Pos(), fn.RelString(p.Types), reason})
}

// Skipped returns the functions that the engine has given up on so far.
func (p *Package) Skipped() []Skipped { return p.skipped }

// An internalError is a panic that already names its function.
type internalError struct{ error }

// Blame, when deferred, adds the name of the function under analysis to a panic.
func Blame(fn *ssa.Function) {
	if cause := recover(); cause != nil {
		panic(blame(fn, cause))
	}
}

// BlameCurrent is Blame for a loop over many functions.
func BlameCurrent(current func() *ssa.Function) {
	if cause := recover(); cause != nil {
		panic(blame(current(), cause))
	}
}

func blame(fn *ssa.Function, cause any) internalError {
	if named, ok := cause.(internalError); ok {
		return named
	}
	return internalError{fmt.Errorf("analysing %s: %v", fn, cause)}
}
