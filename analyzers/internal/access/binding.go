package access

import "golang.org/x/tools/go/ssa"

// A Binding translates a callee's paths into its caller's.
type Binding []Substitution

// A Substitution replaces the prefix From by To.
type Substitution struct{ From, To *Path }

// Apply translates p. Roots that b does not mention stay as they are.
func (b Binding) Apply(p *Path) *Path {
	for _, s := range b {
		if s.From == p {
			return s.To
		}
	}
	if p.IsRoot() {
		return p
	}
	parent, step := b.Apply(p.Parent), p.Step
	if step.Index != nil {
		step.Index = b.Apply(step.Index)
	}
	if parent == p.Parent && step == p.Step {
		return p
	}
	return parent.Extend(step)
}

// Then returns the binding that applies b and then outer.
func (b Binding) Then(outer Binding) Binding {
	composed := make(Binding, 0, len(b)+len(outer))
	for _, s := range b {
		composed = append(composed, Substitution{s.From, outer.Apply(s.To)})
	}
	return append(composed, outer...)
}

// Inside returns p as far as it means something in the body of fn.
func (p *Path) Inside(fn *ssa.Function) *Path {
	return p.restrict(func(root *Root) bool { return encloses(root.Func, fn) })
}

// Outside returns p as far as it means something to the callers of fn.
func (p *Path) Outside(fn *ssa.Function) *Path {
	return p.restrict(func(root *Root) bool {
		return root.Func == fn && root.Kind == Param || encloses(root.Func, fn.Parent())
	})
}

func (p *Path) restrict(visible func(*Root) bool) *Path {
	hidden := func(root *Root) bool {
		return root != nil && (root.Kind == Param || root.Kind == Local) && !visible(root)
	}
	switch {
	case hidden(p.Root):
		return p.Anonymous()
	case !p.indexed || !p.any(hidden):
		return p
	}
	step := p.Step
	if step.Index != nil && step.Index.any(hidden) {
		step.Index = nil
	}
	return p.Parent.restrict(visible).Extend(step)
}

func encloses(outer, fn *ssa.Function) bool {
	for ; fn != nil; fn = fn.Parent() {
		if fn == outer {
			return true
		}
	}
	return false
}
