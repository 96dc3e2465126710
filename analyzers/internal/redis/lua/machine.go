package lua

import (
	"github.com/yuin/gopher-lua/ast"
)

// A machine follows one path through a script. Loops run once.
type machine struct {
	start   Holder
	changed map[float64]Holder // by index in KEYS
	scopes  []map[string]Value
	steps   int
	aborted bool // by an error, after which nothing is sent

	choices []bool // how each undecidable condition goes
	chosen  int

	calls       []Call
	comparisons []Comparison
	result      Value
}

func newMachine(start Holder, choices []bool) *machine {
	globals := map[string]Value{"KEYS": {Kind: table, Text: "KEYS"}, "ARGV": {Kind: table, Text: "ARGV"}}
	return &machine{start: start, changed: map[float64]Holder{}, scopes: []map[string]Value{globals}, choices: choices}
}

// flow is how a statement ends.
type flow uint8

const (
	next flow = iota
	breaks
	returns
)

// call runs a function body and returns its first result.
func (m *machine) call(body []ast.Stmt, params map[string]Value) Value {
	if m.block(body, params) != returns {
		return Value{Kind: False}
	}
	return m.result
}

func (m *machine) block(stmts []ast.Stmt, locals map[string]Value) flow {
	if locals == nil {
		locals = map[string]Value{}
	}
	m.scopes = append(m.scopes, locals)
	defer func() { m.scopes = m.scopes[:len(m.scopes)-1] }()
	for _, stmt := range stmts {
		if m.steps += len(m.scopes); m.steps > maxSteps {
			return returns
		}
		if how := m.stmt(stmt); m.aborted {
			m.result = Value{}
			return returns
		} else if how != next {
			return how
		}
	}
	return next
}

func (m *machine) stmt(stmt ast.Stmt) flow {
	switch stmt := stmt.(type) {
	case *ast.LocalAssignStmt:
		bind(m.scopes[len(m.scopes)-1], stmt.Names, m.exprs(stmt.Exprs))
	case *ast.AssignStmt:
		values := m.exprs(stmt.Rhs)
		for i, target := range stmt.Lhs {
			m.assign(target, nth(values, i))
		}
	case *ast.FuncDefStmt:
		m.assign(stmt.Name.Func, Value{Kind: function, body: stmt.Func})
	case *ast.FuncCallStmt:
		m.expr(stmt.Expr)
	case *ast.DoBlockStmt:
		return m.block(stmt.Stmts, nil)
	case *ast.IfStmt:
		if m.holds(m.expr(stmt.Condition)) {
			return m.block(stmt.Then, nil)
		}
		return m.block(stmt.Else, nil)
	case *ast.ReturnStmt:
		m.result = nth(append(m.exprs(stmt.Exprs), Value{Kind: False}), 0)
		return returns
	case *ast.BreakStmt:
		return breaks
	case *ast.GotoStmt:
		m.steps += maxSteps // Redis has no goto.
	default:
		if m.loop(stmt) == returns {
			return returns
		}
	}
	return next
}

func (m *machine) loop(stmt ast.Stmt) flow {
	one := Value{Kind: Number, Number: 1}
	switch stmt := stmt.(type) {
	case *ast.NumberForStmt:
		return m.block(stmt.Stmts, map[string]Value{stmt.Name: m.expr(stmt.Init)})
	case *ast.GenericForStmt:
		locals := map[string]Value{}
		bind(locals, stmt.Names, []Value{one, index(nth(m.exprs(stmt.Exprs), 0), one)})
		return m.block(stmt.Stmts, locals)
	case *ast.WhileStmt:
		if m.holds(m.expr(stmt.Condition)) {
			return m.block(stmt.Stmts, nil)
		}
	case *ast.RepeatStmt:
		return m.block(stmt.Stmts, nil)
	}
	return next
}

// holds decides a condition, or takes the next choice if it cannot.
func (m *machine) holds(condition Value) bool {
	if condition.Kind != Unknown {
		return condition.Kind != False
	}
	if m.chosen == len(m.choices) {
		m.choices = append(m.choices, false)
	}
	m.chosen++
	return m.choices[m.chosen-1]
}

func (m *machine) scopeOf(name string) map[string]Value {
	for i := len(m.scopes) - 1; i > 0; i-- {
		if _, ok := m.scopes[i][name]; ok {
			return m.scopes[i]
		}
	}
	return m.scopes[0]
}

func (m *machine) assign(target ast.Expr, value Value) {
	switch target := target.(type) {
	case *ast.IdentExpr:
		m.scopeOf(target.Value)[target.Value] = value
	case *ast.AttrGetExpr:
		m.assign(target.Object, Value{})
	}
}

func bind(scope map[string]Value, names []string, values []Value) {
	for i, name := range names {
		scope[name] = nth(values, i)
	}
}

func nth(values []Value, i int) Value {
	if i < 0 || i >= len(values) {
		return Value{}
	}
	return values[i]
}
