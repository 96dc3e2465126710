package callers

import (
	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/access"
)

// Raised returns the variable that instr sets to true, or nil. That is how one goroutine tells another which phase it is in.
func (c *Context) Raised(instr ssa.Instruction) *access.Path {
	if store, ok := instr.(*ssa.Store); ok && c.Paths.Of(store.Val) == c.Paths.True() {
		return c.Paths.Of(store.Addr)
	}
	return nil
}
