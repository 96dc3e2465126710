package summary

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/client"
	"github.com/locklint/locklint/analyzers/internal/redis/naming"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
)

// effects are what an instruction or a whole function may do.
type effects struct{ works, waits bool }

func (p *Package) effectsOf(instr ssa.Instruction) effects {
	effect := trace.EffectOf(instr)
	call, ok := instr.(ssa.CallInstruction)
	if !ok || effect != trace.Works {
		return effects{works: effect == trace.Works, waits: effect == trace.Waits}
	}
	callee, _ := code.Callee(call.Common())
	if callee == nil {
		return effects{works: true, waits: true}
	}
	if body := p.Terms.Body(callee); body != nil {
		return p.effectsOfBody(body)
	}
	results := callee.Signature().Results()
	name := naming.Split(callee.Name())
	if client.Plumbing(callee) || results.Len() == 1 && slices.Contains(name, "key") && !code.IsError(results.At(0).Type()) {
		return effects{}
	}
	sendsOnly := len(p.factOf(callee).Ops) > 0 && name.Only(naming.Command)
	return effects{works: true, waits: !client.Prompt(callee) && !sendsOnly}
}

func (p *Package) effectsOfBody(fn *ssa.Function) effects {
	total, ok := p.effects[fn]
	if ok {
		return total
	}
	p.effects[fn] = effects{}
	add := func(e effects) { total = effects{total.works || e.works, total.waits || e.waits} }
	for instr := range code.Instructions(fn) {
		add(p.effectsOf(instr))
	}
	for _, literal := range fn.AnonFuncs {
		add(p.effectsOfBody(literal))
	}
	p.effects[fn] = total
	return total
}

// SitesAt returns the sites at instr, which may be inside a literal.
func (p *Package) SitesAt(instr ssa.Instruction) []*Site {
	if f := p.summaries[instr.Parent()]; f != nil {
		return f.at[instr]
	}
	return nil
}

// Touches reports whether instr sends a command on the key of s.
func (s *Site) Touches(instr ssa.Instruction) bool {
	return slices.ContainsFunc(s.In.pkg.SitesAt(instr), func(other *Site) bool { return other.Callee != nil && s.SameKey(other) })
}

// IsWork reports whether instr does something that the lock of s could guard.
func (s *Site) IsWork(instr ssa.Instruction) bool {
	doesMore := func(other *Site) bool { return other.Callee != nil && other.Profile().AfterWork }
	return s.In.pkg.effectsOf(instr).works && (!s.Touches(instr) || slices.ContainsFunc(s.In.pkg.SitesAt(instr), doesMore))
}

// waitsFirst reports whether the function may wait before it sends s.
func (s *Site) waitsFirst() bool {
	for instr := range code.Instructions(s.In.SSA) {
		if _, later := instr.(*ssa.Defer); !later && s.In.at[instr] == nil && s.In.pkg.effectsOf(instr).waits && code.Precedes(instr, s.Instr) {
			return true
		}
	}
	return false
}

// MayWait reports whether instr may let time pass while the acquire s is refused.
func (s *Site) MayWait(instr ssa.Instruction) bool {
	if _, later := instr.(*ssa.Defer); later {
		return false
	}
	acquires := slices.DeleteFunc(slices.Clone(s.In.pkg.SitesAt(instr)), func(other *Site) bool { return !other.Takes() })
	if len(acquires) > 0 {
		return slices.ContainsFunc(acquires, func(other *Site) bool { return other.response(other.IfTaken).Waits })
	}
	return s.In.pkg.effectsOf(instr).waits
}

// KeyVariesIn reports whether the key may be another in each round of loop.
func (s *Site) KeyVariesIn(loop map[*ssa.BasicBlock]bool) bool {
	return loop != nil && s.Key.Contains(func(part *term.Term) bool {
		if part.Kind == term.Field && part.Assignable {
			return s.worksIn(loop)
		}
		if instr := s.In.pkg.Terms.Instruction(part); instr != nil {
			return loop[instr.Block()] || instr.Parent().Parent() == s.In.SSA // The loop may call that literal.
		}
		return part.Kind == term.Opaque && part.Name == ""
	})
}

func (s *Site) worksIn(loop map[*ssa.BasicBlock]bool) bool {
	for block := range loop {
		if slices.ContainsFunc(block.Instrs, s.IsWork) {
			return true
		}
	}
	return false
}
