package lua

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

func boolean(b bool) Value {
	if b {
		return Value{Kind: True}
	}
	return Value{Kind: False}
}

func number(n float64) Value { return Value{Kind: Number, Number: n} }

func (m *machine) exprs(exprs []ast.Expr) []Value {
	values := make([]Value, len(exprs))
	for i, expr := range exprs {
		values[i] = m.expr(expr)
	}
	return values
}

func (m *machine) expr(expr ast.Expr) Value {
	m.steps++
	switch expr := expr.(type) {
	case *ast.IdentExpr:
		return m.scopeOf(expr.Value)[expr.Value]
	case *ast.AttrGetExpr:
		return index(m.expr(expr.Object), m.expr(expr.Key))
	case *ast.TableExpr:
		list := Value{Kind: table}
		for _, field := range expr.Fields {
			list.parts = append(list.parts, m.expr(field.Value))
		}
		return list
	case *ast.FuncCallExpr:
		return m.apply(expr)
	case *ast.LogicalOpExpr:
		return m.logical(expr)
	case *ast.UnaryNotOpExpr:
		return boolean(!m.holds(m.expr(expr.Expr)))
	case *ast.RelationalOpExpr:
		return m.compare(expr.Operator, m.expr(expr.Lhs), m.expr(expr.Rhs))
	case *ast.StringConcatOpExpr:
		return derived(m.expr(expr.Lhs), m.expr(expr.Rhs))
	case *ast.ArithmeticOpExpr:
		m.exprs([]ast.Expr{expr.Lhs, expr.Rhs})
		return Value{}
	case *ast.UnaryMinusOpExpr:
		if operand := m.expr(expr.Expr); operand.Kind == Number {
			return number(-operand.Number)
		}
		return Value{}
	}
	return literal(expr)
}

func literal(expr ast.Expr) Value {
	switch expr := expr.(type) {
	case *ast.TrueExpr:
		return boolean(true)
	case *ast.FalseExpr, *ast.NilExpr:
		return boolean(false)
	case *ast.StringExpr:
		return Value{Kind: String, Text: expr.Value}
	case *ast.FunctionExpr:
		return Value{Kind: function, body: expr}
	case *ast.NumberExpr:
		if n, err := strconv.ParseFloat(expr.Value, 64); err == nil {
			return number(n)
		}
	}
	return Value{}
}

func (m *machine) logical(expr *ast.LogicalOpExpr) Value {
	left := m.expr(expr.Lhs)
	holds := m.holds(left)
	switch {
	case holds == (expr.Operator == "and"):
		return m.expr(expr.Rhs)
	case left.Kind == Unknown:
		return boolean(holds)
	}
	return left
}

func index(object, key Value) Value {
	switch {
	case object.Kind == stored:
		return object
	case object.Kind != table || key.Kind != Number:
		return Value{}
	case object.Text == "KEYS":
		return Value{Kind: Key, Number: key.Number}
	case object.Text == "ARGV":
		return Value{Kind: Arg, Number: key.Number}
	}
	return nth(object.parts, int(key.Number)-1)
}

// derived returns the result of an unknown operation. A token that is decoded
// or cut out of the stored value still identifies the holder.
func derived(operands ...Value) Value {
	return nth(operands, slices.IndexFunc(operands, func(v Value) bool { return v.Kind == stored }))
}

func (m *machine) apply(call *ast.FuncCallExpr) Value {
	args := m.exprs(call.Args)
	name := calleeName(call.Func)
	if call.Func == nil {
		name, args = "string."+call.Method, append([]Value{m.expr(call.Receiver)}, args...)
	}
	switch name {
	case "error":
		m.aborted = true
	case "assert":
		m.aborted = !m.holds(nth(args, 0)) || m.aborted
		return nth(args, 0)
	case "string.find", "string.match":
		if text, pattern := nth(args, 0), nth(args, 1); text.Kind == stored && pattern.Kind == Arg {
			return boolean(m.owns(text.parts[0], pattern))
		} else if name == "string.find" {
			return Value{}
		}
	case "redis.call", "redis.pcall", "server.call", "server.pcall":
		return m.send(args)
	case "redis.status_reply":
		return boolean(true)
	case "tonumber", "tostring", "ipairs", "pairs":
		return nth(args, 0)
	case "unpack", "table.unpack":
		return index(nth(args, 0), number(1))
	case "table.insert":
		if len(call.Args) > 0 {
			m.assign(call.Args[0], Value{})
		}
	case "type", "string.len":
		return Value{}
	}
	if call.Func == nil {
		return derived(args[0])
	}
	if callee := m.expr(call.Func); callee.Kind == function {
		params := map[string]Value{}
		bind(params, callee.body.ParList.Names, args)
		return m.call(callee.body.Stmts, params)
	}
	return derived(args...)
}

func calleeName(callee ast.Expr) string {
	switch callee := callee.(type) {
	case *ast.IdentExpr:
		return callee.Value
	case *ast.AttrGetExpr:
		return calleeName(callee.Object) + "." + literal(callee.Key).Text
	}
	return ""
}

func (m *machine) compare(operator string, left, right Value) Value {
	if operator != "==" && operator != "~=" {
		return order(operator, left, right)
	}
	if right.Kind == stored {
		left, right = right, left
	}
	var equal bool
	switch {
	case left.Kind == stored && (right.Kind == False || right.Is(Value{Kind: String})):
	case left.Kind == stored:
		equal = m.owns(left.parts[0], right)
	case left.Kind == Unknown || right.Kind == Unknown:
		return Value{}
	case left.Kind == False || right.Kind == False:
		equal = left.Kind == right.Kind
	case left.Kind != right.Kind || left.Kind > String:
		return Value{}
	default:
		equal = left.Is(right)
	}
	return boolean(equal == (operator == "=="))
}

func order(operator string, left, right Value) Value {
	if left.Kind != Number || right.Kind != Number {
		return Value{}
	}
	if left.Number == right.Number {
		return boolean(strings.HasSuffix(operator, "="))
	}
	return boolean(left.Number < right.Number == strings.HasPrefix(operator, "<"))
}
