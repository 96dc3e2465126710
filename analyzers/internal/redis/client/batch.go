package client

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// Batch is how a go-redis command is sent.
type Batch uint8

// The ways of sending.
const (
	Alone       Batch = iota
	Pipeline          // with others, but not atomically
	Transaction       // between MULTI and EXEC, or in a pipeline that may be one
	Watched           // in a transaction that fails if a watched key changes
)

// BatchOf returns how the commands called on receiver are sent.
func BatchOf(receiver ssa.Value) Batch {
	if _, name := code.TypeName(receiver.Type()); !strings.HasPrefix(name, "Pipeline") {
		return Alone
	}
	opener := pipelineOpener(code.Origin(receiver))
	if opener == nil {
		for fn := receiver.Parent(); fn != nil; fn = fn.Parent() {
			if slices.ContainsFunc(fn.Params, func(p *ssa.Parameter) bool { return isTx(p) }) {
				return Watched
			}
		}
		return Transaction
	}
	callee, args := code.Callee(opener)
	if callee == nil || len(args) == 0 {
		return Transaction
	}
	// Up to v6, every pipeline of a Tx is a transaction.
	old := !strings.Contains(code.Path(callee), "/v")
	switch plain := strings.HasPrefix(callee.Name(), "Pipeline"); {
	case isTx(args[0]) && (!plain || old):
		return Watched
	case plain:
		return Pipeline
	}
	return Transaction
}

func isTx(v ssa.Value) bool {
	path, name := code.TypeName(v.Type())
	return name == "Tx" && tableAt[path] == goRedis
}

// pipelineOpener returns the call that returns pipeline, or passes it to a literal.
func pipelineOpener(pipeline ssa.Value) *ssa.CallCommon {
	switch pipeline := pipeline.(type) {
	case *ssa.Call:
		return &pipeline.Call
	case *ssa.Parameter:
		literal := pipeline.Parent()
		if literal.Parent() == nil {
			return nil
		}
		isLiteral := func(arg ssa.Value) bool { return code.Literal(arg) == literal }
		for instr := range code.Instructions(literal.Parent()) {
			if call, ok := instr.(ssa.CallInstruction); ok && slices.ContainsFunc(call.Common().Args, isLiteral) {
				return call.Common()
			}
		}
	}
	return nil
}
